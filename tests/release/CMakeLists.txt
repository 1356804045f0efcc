foreach(name commands stopped_runs)
  add_test(NAME release.${name}
           COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py $<TARGET_FILE:trails>)
  set_tests_properties(release.${name} PROPERTIES TIMEOUT 900)
endforeach()
add_test(NAME release.python_names COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/python_names_test.py)
