<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cast" tilewidth="16" tileheight="16" tilecount="12" columns="4">
 <image source="cast.png" width="64" height="48"/>
 <tile id="0" type="folk">
  <animation>
   <frame tileid="0" duration="900"/>
   <frame tileid="1" duration="400"/>
  </animation>
 </tile>
 <tile id="2" type="folk"/>
 <tile id="3" type="folk"/>
 <tile id="4" type="folk"/>
 <tile id="5" type="foe">
  <properties>
   <property name="hits" type="int" value="2"/>
   <property name="speed" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="5" duration="260"/>
   <frame tileid="6" duration="260"/>
  </animation>
 </tile>
 <tile id="8" type="foe">
  <properties>
   <property name="flies" type="bool" value="true"/>
   <property name="hits" type="int" value="1"/>
   <property name="speed" type="int" value="3"/>
  </properties>
  <animation>
   <frame tileid="8" duration="100"/>
   <frame tileid="9" duration="100"/>
  </animation>
 </tile>
 <tile id="10" type="foe">
  <properties>
   <property name="flies" type="bool" value="true"/>
   <property name="hits" type="int" value="1"/>
   <property name="speed" type="int" value="4"/>
  </properties>
  <animation>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
  </animation>
 </tile>
</tileset>
