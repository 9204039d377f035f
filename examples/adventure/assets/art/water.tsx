<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="water" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="water.png" width="48" height="16"/>
 <tile id="0" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="0" duration="320"/>
   <frame tileid="1" duration="320"/>
   <frame tileid="2" duration="320"/>
  </animation>
 </tile>
</tileset>
