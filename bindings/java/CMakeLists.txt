# The library vksight_jni, and the jar. On Android, Gradle compiles src/ and the NDK has jni.h.
add_library(vksight_jni SHARED jni/native.c jni/session.c)
vksight_configure_target(vksight_jni)
target_link_libraries(vksight_jni PRIVATE vksight::runner)
if(ANDROID)
  return()
endif()

find_package(Java 9 QUIET COMPONENTS Development)
# JNI_FOUND would also ask for AWT, which a headless JDK lacks.
find_package(JNI QUIET)
if(NOT Java_FOUND OR NOT JAVA_INCLUDE_PATH)
  message(FATAL_ERROR "A JDK is missing: install default-jdk-headless, or set JAVA_HOME")
endif()
target_include_directories(vksight_jni SYSTEM PRIVATE ${JAVA_INCLUDE_PATH} ${JAVA_INCLUDE_PATH2})

include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -encoding UTF-8 -Xlint:all,-options -Xdoclint:all,-missing)
if(VKSIGHT_WERROR)
  list(APPEND CMAKE_JAVA_COMPILE_FLAGS -Werror)
endif()
file(GLOB sources CONFIGURE_DEPENDS src/vksight/*.java)
add_jar(vksight_jar ${sources} OUTPUT_NAME vksight)
