#include "formats/ballast-reserved-private.h"

#include "formats/ballast-folder-private.h"

#include <glib/gi18n-lib.h>

/* Paths, as a deleted library's inode may become a profile's. The list only grows at its head. */
static GSList *reserved;
G_LOCK_DEFINE_STATIC (reserved);

void
ballast_reserve_for_library (const char *path)
{
  G_LOCK (reserved);
  if (g_slist_find_custom (reserved, path, (GCompareFunc) strcmp) == NULL)
    reserved = g_slist_prepend (reserved, g_strdup (path));
  G_UNLOCK (reserved);
}

gboolean
ballast_check_not_reserved (const char *path, GError **error)
{
  G_LOCK (reserved);
  const GSList *at = reserved;
  G_UNLOCK (reserved);

  while (at != NULL && !ballast_is_same_file (at->data, path))
    at = at->next;
  if (at != NULL)
    g_set_error_literal (
        error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE,
        _ ("The file is a Ballast library. Its trials open as “library:APPLICATION/EXPERIMENT/TRIAL”."));
  return at == NULL;
}
