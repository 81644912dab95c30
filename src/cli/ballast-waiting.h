#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/* The callback of a task that is waited for. Its data is where to put the result. */
void ballast_keep_result (GObject *source, GAsyncResult *result, gpointer place);

/* These run the main loop until there is a @result. A terminal shows the progress. */
void ballast_wait_for_result (GAsyncResult **result, const char *activity, BallastProgress *progress);
void ballast_wait_for_import (GAsyncResult **result, BallastImport *import);

G_END_DECLS
