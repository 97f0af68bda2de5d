<?xml version="1.0" encoding="UTF-8"?>
<!-- The shared MIME database lacks these types, which "Open with" needs. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-curlfield-take">
    <comment>curlfield take</comment>
    <glob pattern="*.take"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY model or point cloud</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada model</comment>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x3d+xml">
    <comment>X3D model</comment>
    <glob pattern="*.x3d"/>
  </mime-type>
  <mime-type type="model/x-gaussian-splats">
    <comment>Gaussian splats</comment>
    <glob pattern="*.splat"/>
    <glob pattern="*.spz"/>
  </mime-type>
  <mime-type type="model/x-point-cloud">
    <comment>Point cloud</comment>
    <glob pattern="*.xyz"/>
    <glob pattern="*.pts"/>
    <glob pattern="*.pcd"/>
    <magic>
      <match type="string" offset="0" value="# .PCD"/>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.las">
    <comment>LAS point cloud</comment>
    <glob pattern="*.las"/>
  </mime-type>
</mime-info>
