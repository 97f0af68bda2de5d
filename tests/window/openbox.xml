<?xml version="1.0"?>
<!-- No mouse bindings. Openbox would hold back each click and replay it, and SDL 3 hears one as
     brief as xdotool's twice. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse/>
</openbox_config>
