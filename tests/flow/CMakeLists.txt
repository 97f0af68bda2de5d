add_tests()

# Mesa as an old driver: OpenGL 3.3, without the extensions of later years.
set_tests_properties(flow/old_driver PROPERTIES ENVIRONMENT
  "LIBGL_ALWAYS_SOFTWARE=1;MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_EXTENSION_MAX_YEAR=2010")
