<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave_tiles" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="cave_tiles.png" width="128" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="one_way"/>
 <tile id="13" type="spikes"/>
 <tile id="14" type="spring"/>
 <tile id="15" type="spark">
  <animation>
   <frame tileid="15" duration="130"/>
   <frame tileid="16" duration="130"/>
   <frame tileid="17" duration="130"/>
   <frame tileid="18" duration="130"/>
  </animation>
 </tile>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="330"/>
   <frame tileid="20" duration="330"/>
  </animation>
 </tile>
 <tile id="21" type="heart"/>
</tileset>
