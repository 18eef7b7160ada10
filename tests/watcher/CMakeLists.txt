if(NOT TARGET vksight_test_host)
  return()
endif()

foreach(name frames overlay refusals scores)
  vksight_add_test(watcher_${name} test_${name}.c stream.c)
  target_link_libraries(test_watcher_${name} PRIVATE vksight_test_host)
endforeach()
target_sources(test_watcher_overlay PRIVATE canvas.c)
