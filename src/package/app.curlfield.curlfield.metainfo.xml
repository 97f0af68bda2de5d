<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.curlfield.curlfield</id>
  <name>curlfield</name>
  <summary>Stir a million particles</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A million particles flow through curl noise on the graphics card. The pointer, a finger or a
      hand in front of the webcam bends the flow.
    </p>
    <p>
      Drop in a photo, a logo or a model and the particles form it. Stir a fluid. Export a poster, a
      video or a seamless loop.
    </p>
  </description>
  <launchable type="desktop-id">curlfield.desktop</launchable>
  <provides>
    <binary>curlfield</binary>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
    <control>vision</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
