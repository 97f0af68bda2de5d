<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="curlfield" _label="curlfield" gl="yes">
  <command arg="--root"/>
  <_description>
Particles flow through curl noise, in the looks that you have saved in curlfield.
  </_description>
</screensaver>
