# C sources that the build writes. When run as a script, this file writes the one named by OUTPUT.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(generate kind output)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DKIND=${kind} -DOUTPUT=${output} -DROOT=${PROJECT_SOURCE_DIR} "-DINPUTS=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
  endfunction()

  # The list of every `const Rule rule_... = {` in the given sources.
  function(generate_rule_registry output)
    generate(registry ${output} ${ARGN})
  endfunction()

  # The content of the files that match the given patterns.
  function(generate_embedded_files output)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    generate(embedded ${output} ${files})
  endfunction()
elseif(KIND STREQUAL registry)
  foreach(input ${INPUTS})
    file(STRINGS ${input} lines REGEX "^const Rule rule_[a-z0-9_]+ =")
    string(REGEX MATCHALL "rule_[a-z0-9_]+" names "${lines}")
    list(APPEND rules ${names})
  endforeach()
  list(SORT rules)
  list(JOIN rules ", " declared)
  list(JOIN rules ", &" listed)
  file(WRITE ${OUTPUT} "#include \"diagnostics/rule.h\"\nextern const Rule ${declared};\n"
    "const Rule *const all_rules[] = {&${listed}};\n"
    "const size_t all_rules_count = sizeof all_rules / sizeof all_rules[0];\n")
else()
  foreach(input ${INPUTS})
    file(RELATIVE_PATH path ${ROOT} ${input})
    file(SIZE ${input} size)
    file(READ ${input} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND entries "{\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"base/embedded.h\"\nconst EmbeddedFile embedded_files[] = {\n${entries}};\n"
    "const size_t embedded_file_count = sizeof embedded_files / sizeof embedded_files[0];\n")
endif()
