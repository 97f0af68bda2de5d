add_tests()
if(TARGET test_platform_portal_linux)
  add_dependencies(test_platform_portal_linux curlfield-dialog)
endif()
