<gresources>
  <gresource prefix="/fonts">
    <file>Inter-Regular.otf</file>
    <file>Inter-SemiBold.otf</file>
    <file>InterDisplay-Light.otf</file>
  </gresource>
</gresources>
