<?xml version="1.0" encoding="UTF-8"?>
<!-- The shared MIME database has no type for PLY, which "Open with" needs. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY model or point cloud</comment>
    <glob pattern="*.ply"/>
  </mime-type>
</mime-info>
