/* A sandboxed program gets what the user chose as ROOT/ID/NAME, from the document portal's file system. */

#include "formats/ballast-portal-private.h"

#include "formats/ballast-folder-private.h"

#include <limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>

gboolean
ballast_portal_is_wrapper (const char *folder)
{
  const char *runtime = g_getenv ("XDG_RUNTIME_DIR");
  if (runtime == NULL)
    return FALSE;

  /* Flatpak makes the root a link to /run/flatpak/doc, so it goes by two names. */
  g_autofree char *root = g_build_filename (runtime, "doc", NULL);
  g_autofree char *parent = g_build_filename (folder, "..", NULL);
  return ballast_is_same_file (root, parent);
}

/* The sandbox has a /tmp and a /usr of its own, where the host's path may name something else. */
static gboolean
mirrors (const char *document, const char *original)
{
  struct stat shown;
  struct stat real;

  return stat (document, &shown) == 0 && stat (original, &real) == 0 && shown.st_size == real.st_size &&
         shown.st_mtim.tv_sec == real.st_mtim.tv_sec && shown.st_mtim.tv_nsec == real.st_mtim.tv_nsec;
}

char *
ballast_portal_find_original (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  char original[PATH_MAX] = "";

  /* Portals before 1.19 lack the attribute. */
  if (ballast_portal_is_wrapper (folder) &&
      getxattr (path, "user.document-portal.host-path", original, sizeof original - 1) > 0 && mirrors (path, original))
    return g_strdup (original);
  return g_strdup (path);
}
