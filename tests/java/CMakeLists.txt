if(NOT TARGET vksight_jar)
  return()
endif()

find_package(Java REQUIRED COMPONENTS Development)
include(UseJava)
find_jar(VKSIGHT_JUNIT_JAR junit4)
if(NOT VKSIGHT_JUNIT_JAR)
  message(FATAL_ERROR "JUnit 4 is missing: install junit4")
endif()
set(CMAKE_JAVA_COMPILE_FLAGS -encoding UTF-8 -Xlint:all,-path,-try -Werror)
file(GLOB sources CONFIGURE_DEPENDS *.java)
add_jar(vksight_java_tests ${sources} INCLUDE_JARS vksight_jar ${VKSIGHT_JUNIT_JAR})

get_target_property(binding vksight_jar JAR_FILE)
get_target_property(tests vksight_java_tests JAR_FILE)

# vksight_add_java_test(<name> <classes> [<option of java>...]). -Xcheck:jni only prints its warnings.
function(vksight_add_java_test name classes)
  add_test(NAME java_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND ${Java_JAVA_EXECUTABLE} -Xcheck:jni -XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${ARGN}
            -Djava.library.path=$<TARGET_FILE_DIR:vksight_jni> -DprintDlib=$<TARGET_FILE:print_dlib>
            -cp ${binding}:${tests}:${VKSIGHT_JUNIT_JAR} org.junit.runner.JUnitCore ${classes})
  set_tests_properties(java_${name} PROPERTIES LABELS unsanitized
    FAIL_REGULAR_EXPRESSION "in native method;JNI local refs;Calling other JNI;handler modified")
endfunction()

vksight_add_java_test(binding "DetectorTest;TrackerTest;RefusalsTest")
# With no compiler and a heap that is resident from the start, only a leak makes the process grow.
vksight_add_java_test(leaks LeaksTest -Xint -Xms16m -Xmx16m -XX:+AlwaysPreTouch)
vksight_add_java_test(no_device NoDeviceTest)
set_tests_properties(java_no_device PROPERTIES
  ENVIRONMENT "VK_ICD_FILENAMES=missing.json;VK_DRIVER_FILES=missing.json")
