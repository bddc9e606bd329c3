# Generates the project's msg/, srv/ and action/, which use the message packages that are given.
macro(generate_interfaces)
  foreach(package ament_cmake ament_cmake_python rosidl_default_generators ${ARGN})
    find_package(${package} REQUIRED)
  endforeach()

  file(GLOB interfaces RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
    msg/*.msg srv/*.srv action/*.action)
  rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${ARGN})

  # The community wheels name include folders that existed only where they were built.
  get_directory_property(imported_targets IMPORTED_TARGETS)
  foreach(target IN LISTS imported_targets)
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(folders AND target MATCHES "__rosidl_generator_py$")
      foreach(folder IN LISTS folders)
        if(IS_ABSOLUTE "${folder}" AND NOT EXISTS "${folder}")
          list(REMOVE_ITEM folders "${folder}")
        endif()
      endforeach()
      set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
    endif()
  endforeach()

  # CMake refuses to export NumPy's include folder where the venv lies inside the checkout.
  set(bindings ${PROJECT_NAME}__rosidl_generator_py)
  get_target_property(folders ${bindings} INTERFACE_INCLUDE_DIRECTORIES)
  if(folders)
    list(TRANSFORM folders REPLACE "^/.+" "$<BUILD_INTERFACE:\\0>")
    set_property(TARGET ${bindings} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
  endif()
endmacro()
