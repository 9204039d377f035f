<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="lighthouse_tiles" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="lighthouse_tiles.png" width="128" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="330"/>
   <frame tileid="8" duration="330"/>
  </animation>
 </tile>
</tileset>
