#pragma once

#include <gtk/gtk.h>

#include "app/ballast-thread-maps.h"

G_BEGIN_DECLS

/* The buttons that choose an axis's procedure, quantity and metric. It emits "chosen" after the user's choice. */
#define BALLAST_TYPE_AXIS_CHOOSER (ballast_axis_chooser_get_type ())
G_DECLARE_FINAL_TYPE (BallastAxisChooser, ballast_axis_chooser, BALLAST, AXIS_CHOOSER, GtkBox)

void ballast_axis_chooser_set_up (BallastAxisChooser *self, BallastThreadMaps *maps, guint axis);

/* Opens the list of procedures. */
void ballast_axis_chooser_pop_up (BallastAxisChooser *self);

G_END_DECLS
