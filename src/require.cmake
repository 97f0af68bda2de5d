# Finding dependencies. Each that is missing or too old is reported with its Debian package, and
# the search goes on, so that one run names them all.
function(report_missing problem package)
  message(SEND_ERROR "${problem}. On Debian and Ubuntu it is in the package ${package}.")
endfunction()

find_package(PkgConfig)
if(NOT PKG_CONFIG_FOUND)
  message(FATAL_ERROR "pkg-config is missing. On Debian and Ubuntu, scripts/setup installs it.")
endif()

# require_libraries(NAME MODULE[>=VERSION] PACKAGE ...): pkg-config's modules, as PkgConfig::NAME.
function(require_libraries name)
  while(ARGN)
    list(POP_FRONT ARGN wanted package)
    string(REGEX MATCH "([^>]+)>?=?(.*)" wanted ${wanted})
    set(module ${CMAKE_MATCH_1})
    set(least "${CMAKE_MATCH_2}")
    pkg_check_modules(has_${module} QUIET ${module})
    set(version "${has_${module}_VERSION}")
    if(NOT has_${module}_FOUND)
      report_missing("The library ${module} is missing" ${package})
    elseif(version VERSION_LESS "${least}")
      report_missing("${module} ${least} or later is needed, but this system has ${version}"
                     ${package})
      unset(has_${module}_FOUND CACHE) # look again next time
    else()
      list(APPEND modules ${module})
    endif()
  endwhile()
  if(modules)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${modules})
  endif()
endfunction()

# require_program(VARIABLE PROGRAM PACKAGE)
function(require_program variable program package)
  find_program(${variable} ${program})
  if(NOT ${variable})
    report_missing("The program ${program} is missing" ${package})
  endif()
endfunction()
