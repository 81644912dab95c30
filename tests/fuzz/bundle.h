#pragma once

#include <glib.h>

/*
 * A bundle is several files in one string of bytes. Each starts after a line `@@@ NAME`, and ends before the line break
 * in front of the next such line. What stands before the first one is a file too, which the caller names.
 */
typedef struct
{
  char *name;
  GByteArray *content;
} BundleFile;

/* An array of BundleFile. */
GArray *bundle_new (void);
void bundle_take (GArray *files, char *name, GByteArray *content);

/* Files whose names could lead out of a folder are left out. */
GArray *bundle_split (const guint8 *data, gsize size, const char *first_name);

/* The files below @folder. */
GArray *bundle_read_folder (const char *folder);
GByteArray *bundle_join (const GArray *files);

/* Makes these files all that @folder holds. */
void bundle_write_folder (const GArray *files, const char *folder);

/* The content of one file; inflated, if it is gzip data and @inflates. */
GByteArray *bundle_read_file (const char *path, gboolean inflates);
void bundle_write_file (const char *path, const void *data, gsize size);
