#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/* Sets the error of a wrong call, and returns %FALSE. */
gboolean ballast_refuse_call (GError **error, const char *message);

/* These leave the result alone if the option was not given, that is, if @text is NULL. */
gboolean ballast_parse_choice (const char *option, const char *text, const char *const *choices, guint *choice,
                               GError **error);
gboolean ballast_parse_nick (const char *option, const char *text, GType type, guint *value, GError **error);
gboolean ballast_parse_number (const char *option, const char *text, guint least, guint *number, GError **error);
gboolean ballast_parse_tolerance (const char *text, double *tolerance, GError **error);
gboolean ballast_parse_scale (const char *text, guint *scale, GError **error);

/* Reads --stat and --thread. With neither, it is the sum; without --thread, the thread is BALLAST_NONE. */
gboolean ballast_parse_statistic (const char *statistic, const char *thread, BallastMeasure *measure, GError **error);

G_END_DECLS
