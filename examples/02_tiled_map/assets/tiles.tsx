<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="6" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="one_way"/>
 <tile id="13" type="acorn">
  <animation>
   <frame tileid="13" duration="300"/>
   <frame tileid="14" duration="300"/>
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="150"/>
   <frame tileid="17" duration="150"/>
   <frame tileid="18" duration="150"/>
   <frame tileid="19" duration="150"/>
  </animation>
 </tile>
</tileset>
