#pragma once

#include <gtk/gtk.h>

#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

/* Fills @box with what the profile is, its notices and its metrics, in place of what it held. */
void ballast_show_facts (GtkBox *box, BallastTrialLens *lens);

guint ballast_count_gpu_streams (BallastTrial *trial);

G_END_DECLS
