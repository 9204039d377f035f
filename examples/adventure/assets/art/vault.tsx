<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="vault" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="vault.png" width="128" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="bed">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="solid">
  <animation>
   <frame tileid="2" duration="170"/>
   <frame tileid="3" duration="170"/>
  </animation>
 </tile>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="door">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="open_door"/>
 <tile id="13" type="brittle">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="broken"/>
 <tile id="15" type="chest">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16" type="open_chest">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
</tileset>
