# The helper programs start children too, and need no SDL.
set(child_sources child.c process_${SYSTEM}.c)
add_library(child STATIC ${child_sources})
target_link_libraries(child PUBLIC base)

add_module(platform child glad input PkgConfig::SDL EXCEPT ${child_sources})
if(SYSTEM STREQUAL linux)
  require_libraries(PULSE libpulse libpulse-dev)
  target_link_libraries(platform PRIVATE PkgConfig::PULSE)
endif()
