#pragma once

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_MAP_HEAT_MAP,
  BALLAST_MAP_BARS,
  BALLAST_MAP_HISTOGRAM,
  BALLAST_MAP_SCATTER,
  BALLAST_MAP_MESSAGES,
  BALLAST_N_MAPS,
} BallastMapKind;

/* What a histogram, or one axis of a scatter plot, is of. */
typedef struct
{
  /* Unless it is set, the matrix suggests the procedure. */
  gboolean is_set;
  /* %BALLAST_NONE for each thread's total. */
  guint symbol;
  BallastQuantity quantity;
  /* %BALLAST_NONE for the tab's. */
  guint metric;
} BallastAxisChoice;

typedef struct
{
  BallastMapKind kind;
  guint n_procedures;
  BallastFold fold;
  BallastLineupOrder order;
  /* The procedure that the order by cost goes by, or %BALLAST_NONE for all work. */
  guint order_symbol;
  BallastHeat heat;
  BallastMessageQuantity message_quantity;
  guint n_bins;
  BallastAxisChoice axes[2];
} BallastMapOptions;

/*
 * The charts and groups of the Threads page. They are of all the tab's threads, with the chosen ones marked, and are
 * made in a thread while the page is active. The signal "changed" comes when any function would answer differently.
 */
#define BALLAST_TYPE_THREAD_MAPS (ballast_thread_maps_get_type ())
G_DECLARE_FINAL_TYPE (BallastThreadMaps, ballast_thread_maps, BALLAST, THREAD_MAPS, GObject)

BallastThreadMaps *ballast_thread_maps_new (BallastTrialState *state);
BallastTrialState *ballast_thread_maps_get_state (BallastThreadMaps *self);
void ballast_thread_maps_set_active (BallastThreadMaps *self, gboolean is_active);

const BallastMapOptions *ballast_thread_maps_get_options (BallastThreadMaps *self);
void ballast_thread_maps_set_options (BallastThreadMaps *self, const BallastMapOptions *options);

/* %NULL with %G_IO_ERROR_PENDING while it is being made, and with the reason if there can be none. */
BallastMapChart *ballast_thread_maps_get_chart (BallastThreadMaps *self, GError **error);

/* These are %NULL until they are made, and if there can be none. */
BallastThreadMatrix *ballast_thread_maps_get_matrix (BallastThreadMaps *self);
BallastThreadGroups *ballast_thread_maps_get_groups (BallastThreadMaps *self);

/* An axis, with the procedure that was last suggested filled in. @name is that suggestion's, or %NULL. */
BallastAxisChoice ballast_thread_maps_get_axis (BallastThreadMaps *self, guint axis, const char **name);

/* The symbols that an axis can show, costliest first; %NULL until the first chart with axes. */
GArray *ballast_thread_maps_get_procedures (BallastThreadMaps *self);

G_END_DECLS
