<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="coast_tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="coast_tiles.png" width="128" height="48"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="one_way"/>
 <tile id="9" type="spikes"/>
 <tile id="10" type="spring"/>
 <tile id="11" type="spark">
  <animation>
   <frame tileid="11" duration="130"/>
   <frame tileid="12" duration="130"/>
   <frame tileid="13" duration="130"/>
   <frame tileid="14" duration="130"/>
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="330"/>
   <frame tileid="16" duration="330"/>
  </animation>
 </tile>
 <tile id="17" type="heart"/>
</tileset>
