#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/*
 * While the result lives, SIGHUP, SIGINT and SIGTERM cancel it from the main loop, so that the program can remove its
 * unfinished files. The same signal again ends the program at once. One that is ignored, as under nohup, stays so.
 */
GCancellable *ballast_cancel_on_signals (void);

G_END_DECLS
