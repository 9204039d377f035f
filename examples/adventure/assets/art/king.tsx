<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="king" tilewidth="40" tileheight="35" tilecount="2" columns="2">
 <image source="king.png" width="80" height="35"/>
 <tile id="0" type="king">
  <properties>
   <property name="hits" type="int" value="6"/>
   <property name="speed" type="int" value="7"/>
  </properties>
  <animation>
   <frame tileid="0" duration="300"/>
   <frame tileid="1" duration="300"/>
  </animation>
 </tile>
</tileset>
