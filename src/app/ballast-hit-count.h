#pragma once

#include <adwaita.h>

#include "ballast.h"

G_BEGIN_DECLS

/* A label that says how many scopes of a trial a filter hits. It counts in a thread. */
#define BALLAST_TYPE_HIT_COUNT (ballast_hit_count_get_type ())
G_DECLARE_FINAL_TYPE (BallastHitCount, ballast_hit_count, BALLAST, HIT_COUNT, AdwBin)

/* It is blank for a filter without rules. */
void ballast_hit_count_start (BallastHitCount *self, BallastFilter *filter, BallastTrial *trial);

G_END_DECLS
