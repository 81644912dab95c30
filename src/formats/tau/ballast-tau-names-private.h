#pragma once

#include "model/ballast-metric.h"

G_BEGIN_DECLS

#define BALLAST_TAU_MAX_DEPTH 200000
#define BALLAST_TAU_MAX_NAME_MEGABYTES 16

#define BALLAST_TAU_SENT_TO_NODE "Message size sent to node "

/* What the name of one timer says. */
typedef struct
{
  char *name;
  char *file; /* nullable */
  guint line;
  guint last_line;
} BallastTauName;

void ballast_tau_name_parse (BallastTauName *self, const char *full_name);
void ballast_tau_name_clear (BallastTauName *self);

/* Whether the name marks a sample, a parameter timer or another second count of a cost. */
gboolean ballast_tau_name_is_overlay (const char *full_name);

/* The length of the name without a final [THROTTLED]. */
gsize ballast_tau_name_measure_unthrottled (const char *full_name);

/* The length of the name without the final "[{0x4011d6}-{0x401200}]" of TAU_REGION_ADDRESSES. */
gsize ballast_tau_name_measure_unaddressed (const char *full_name);

/* Fails if the name of a timer or a call path is past a limit. */
gboolean ballast_tau_name_check (const char *full_name, GError **error);

/* The next "=>" between the elements of a call path, or NULL. */
const char *ballast_tau_path_find_arrow (const char *path);

/* For tables in which names are the same if they differ only in the spaces at their ends. */
guint ballast_tau_name_hash (gconstpointer name);
gboolean ballast_tau_names_equal (gconstpointer a, gconstpointer b);

/* TAU stores no units: they follow from a metric's name, and from those of the others. */
const char *ballast_tau_metric_guess_unit (const char *name, const char *const *names, guint n_names,
                                           BallastCombine *combine);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastTauName, ballast_tau_name_clear)

G_END_DECLS
