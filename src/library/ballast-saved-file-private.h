/* Reading saved.ini, and replacing it under its lock. Errors name the file. */

#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* A missing file is an empty one. */
GKeyFile *ballast_saved_file_read (const char *path, GError **error);

/* Says that the file is damaged. Returns NULL. */
gpointer ballast_saved_file_fail (const char *path, const char *cause, GError **error);

/* The file as it is now, while no other process or thread can change it. */
typedef struct
{
  int lock;
  char *path;
  GKeyFile *file;
} BallastSavedChange;

BallastSavedChange *ballast_saved_change_begin (const char *path, GError **error);
gboolean ballast_saved_change_commit (BallastSavedChange *self, GError **error);
void ballast_saved_change_free (BallastSavedChange *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSavedChange, ballast_saved_change_free)

G_END_DECLS
