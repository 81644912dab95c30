#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* As ballast_trial_describe_threads(), in the form that follows "on", which other languages inflect. */
char *ballast_trial_describe_place (BallastTrial *self, const guint *threads, guint n_threads);

/* All of @threads, which are in ascending order, as ballast_trial_parse_threads() reads them. */
char *ballast_format_thread_list (const guint *threads, guint n_threads);

G_END_DECLS
