cmake_minimum_required(VERSION 3.16)
project(jitgate VERSION 0.1.0 LANGUAGES C)

option(JITGATE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(JITGATE_SANITIZE_THREADS "Build with ThreadSanitizer instead" OFF)
option(JITGATE_WERROR "Treat compiler warnings as errors" OFF)
option(JITGATE_FUZZ "Build the fuzzer, which needs Clang, the tests and the sanitizers" OFF)
option(JITGATE_TESTS "Build the tests, which need Check" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Releases keep their assertions: a gate that stops is better than one that passes on a broken fact.
foreach(type RELEASE RELWITHDEBINFO MINSIZEREL)
  string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_${type} "${CMAKE_C_FLAGS_${type}}")
endforeach()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(CAPSTONE REQUIRED IMPORTED_TARGET capstone>=4)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2>=1.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip>=1.5)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE JITGATE_VERSION="${PROJECT_VERSION}")
# Initializers leave fields to be zero on purpose throughout.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wundef
  -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers)
if(JITGATE_WERROR)
  add_compile_options(-Werror)
endif()

# These libraries are loaded into the JVM, so they are defined before the sanitizers are switched on.
include(cmake/plugin.cmake)

if(JITGATE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
elseif(JITGATE_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

file(GLOB_RECURSE normalizer_sources CONFIGURE_DEPENDS normalizer/*.c)
add_library(normalizer STATIC ${normalizer_sources})
target_link_libraries(normalizer PUBLIC
  PkgConfig::CAPSTONE PkgConfig::XXHASH PkgConfig::ZLIB Iconv::Iconv Threads::Threads)
if(JITGATE_SANITIZE)
  target_compile_definitions(normalizer PRIVATE JITGATE_SANITIZE)
endif()

file(GLOB_RECURSE difftool_sources CONFIGURE_DEPENDS difftool/*.c)
list(FILTER difftool_sources EXCLUDE REGEX "/difftool/(cli/[^/]*|capture/plugin.c|heat/agent/.*|cache/tracer/.*)$")
add_library(difftool STATIC ${difftool_sources})
target_link_libraries(difftool PUBLIC normalizer m
  PkgConfig::GIT2 PkgConfig::JANSSON PkgConfig::UTF8PROC PkgConfig::YAML PkgConfig::ZIP)
include(cmake/embed.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS difftool/cli/*.c)
add_library(cli OBJECT ${cli_sources})
target_link_libraries(cli PUBLIC difftool)
add_executable(jitgate)
target_link_libraries(jitgate PRIVATE cli)
set_target_properties(jitgate PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(jitgate ${jvm_libraries})

include(cmake/manual.cmake)
include(cmake/install.cmake)
include(cmake/build_plugins.cmake)

if(JITGATE_TESTS)
  enable_testing()
  include(cmake/fuzz.cmake)
  add_subdirectory(tests)
endif()
