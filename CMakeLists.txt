# The one build description: colcon reads it directly, and pip through setup.py.
cmake_minimum_required(VERSION 3.21)
project(saycan_planner)

set(message_packages builtin_interfaces geometry_msgs nav_msgs sensor_msgs std_msgs)
foreach(package ament_cmake ament_cmake_python rosidl_default_generators ${message_packages})
  find_package(${package} REQUIRED)
endforeach()

file(GLOB interfaces RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${message_packages})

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

# rosidl has already claimed ament_python_install_package() for this name.
install(DIRECTORY ${PROJECT_NAME} DESTINATION ${PYTHON_INSTALL_DIR} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)
install(PROGRAMS scripts/saycan DESTINATION bin)
foreach(executable planner value_function skill_server command_gate mujoco_driver symbolic_driver)
  install(PROGRAMS scripts/node DESTINATION lib/${PROJECT_NAME} RENAME ${executable})
endforeach()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
