#pragma once

#include "formats/ballast-finder.h"
#include "formats/ballast-format-private.h"

G_BEGIN_DECLS

struct _BallastFound
{
  GObject parent_instance;

  BallastFoundKind kind;
  char *path;
  char *order;
  const BallastFormat *format;
  gint64 modified;
  char *problem;
};

BallastFound *ballast_found_new (BallastFoundKind kind, const char *path, const BallastFormat *format);

/* As ballast_found_get_modified(). */
gint64 ballast_date_file (const char *path);
gint64 ballast_date_profile_folder (const BallastFolder *folder);

G_END_DECLS
