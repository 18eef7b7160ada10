/* Every public header. Each says if it needs more than vksight::core. */
#ifndef VKSIGHT_VKSIGHT_H
#define VKSIGHT_VKSIGHT_H

#include <vksight/base.h>
#include <vksight/boxes.h>
#include <vksight/buffer.h>
#include <vksight/context.h>
#include <vksight/convolution.h>
#include <vksight/corners.h>
#include <vksight/describer.h>
#include <vksight/detector.h>
#include <vksight/edges.h>
#include <vksight/file.h>
#include <vksight/flow.h>
#include <vksight/follower.h>
#include <vksight/frame.h>
#include <vksight/histogram.h>
#include <vksight/hog.h>
#include <vksight/image.h>
#include <vksight/learn.h>
#include <vksight/lines.h>
#include <vksight/match.h>
#include <vksight/model.h>
#include <vksight/orb.h>
#include <vksight/overlay.h>
#include <vksight/pixels.h>
#include <vksight/plan.h>
#include <vksight/planes.h>
#include <vksight/points.h>
#include <vksight/pyramid.h>
#include <vksight/reduce.h>
#include <vksight/runner.h>
#include <vksight/selftest.h>
#include <vksight/signature.h>
#include <vksight/task.h>
#include <vksight/track.h>
#include <vksight/watcher.h>

#endif
