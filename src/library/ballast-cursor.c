/* Which of a trial's files is the one in the editor. */

#include "library/ballast-cursor-private.h"

#include "library/ballast-file-paths-private.h"
#include "library/ballast-source-file-private.h"
#include "model/ballast-nearest-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *name;
  char *recorded;
  guint fit; /* how many names it shares with the editor's path, at the end; G_MAXUINT for the very file */
} Candidate;

static void
candidate_clear (gpointer data)
{
  g_free (((Candidate *) data)->recorded);
}

static gboolean
have_same_text (const char *one_path, const char *other_path)
{
  g_autoptr (BallastSourceFile) one = ballast_source_file_read (one_path, FALSE, NULL, NULL);
  g_autoptr (BallastSourceFile) other = ballast_source_file_read (other_path, FALSE, NULL, NULL);

  return one != NULL && other != NULL &&
         g_str_equal (ballast_source_file_get_text (one), ballast_source_file_get_text (other));
}

/*
 * The trial's a/util.c is not the editor's b/util.c if the project has an a/util.c too. Without a root to say where the
 * project ends, a file that shares its folder's name may be that of another checkout, and is let pass.
 */
static gboolean
is_another_file (const Candidate *candidate, const char *path, const char *root)
{
  g_autoptr (GArray) finds = ballast_finds_new ();
  g_autofree char *folder = g_strdup (path);

  if (root != NULL && ballast_path_skip_prefix (path, root) == NULL)
    root = NULL;
  if (root == NULL && candidate->fit > 1)
    return FALSE;

  for (char *slash = NULL; (slash = strrchr (folder, '/')) != NULL && slash != folder;)
    {
      *slash = '\0';
      if (root == NULL || ballast_path_skip_prefix (folder, root) != NULL)
        ballast_find_in_folder (finds, folder, candidate->recorded, 0);
    }
  for (guint i = 0; i < finds->len; i++)
    {
      const char *found = g_array_index (finds, BallastFind, i).path;

      if (ballast_paths_count_shared_names (found, candidate->recorded) > candidate->fit &&
          !have_same_text (found, path))
        return TRUE;
    }
  return FALSE;
}

static int
compare_fits (gconstpointer a, gconstpointer b)
{
  const Candidate *left = a;
  const Candidate *right = b;

  return (left->fit < right->fit) - (left->fit > right->fit);
}

/* The best first. */
static GArray *
list_candidates (BallastSources *sources, GPtrArray *files, const char *path)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree char *given = g_canonicalize_filename (path, NULL);
  g_autofree char *resolved = ballast_resolve_path (path);

  g_array_set_clear_func (candidates, candidate_clear);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *recorded = ballast_sources_dup_recorded_path (sources, files->pdata[i]);
      Candidate candidate = { files->pdata[i], recorded,
                              MAX (ballast_paths_count_shared_names (recorded, given),
                                   ballast_paths_count_shared_names (recorded, resolved)) };
      g_autofree char *real = candidate.fit > 0 ? ballast_resolve_path (recorded) : NULL;

      if (g_strcmp0 (real, resolved) == 0)
        candidate.fit = G_MAXUINT;
      else if (candidate.fit == 0 || is_another_file (&candidate, resolved, ballast_sources_get_root (sources)))
        continue;
      candidate.recorded = g_steal_pointer (&recorded);
      g_array_append_val (candidates, candidate);
    }
  g_array_sort (candidates, compare_fits);
  return candidates;
}

/* Whether a relative name is, all of it, the end of @path. */
static gboolean
is_end_of (const char *name, const char *path)
{
  g_autofree char *ending = !g_path_is_absolute (name) ? g_canonicalize_filename (name, "/") : NULL;

  return ending != NULL && g_str_has_suffix (path, ending);
}

/* TAU's timers name a file as the compiler was told, and its samples by the full path: both then count. */
static GHashTable *
choose_names (GArray *candidates, const char *path, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  const Candidate *best = &g_array_index (candidates, Candidate, 0);
  const Candidate *relative = NULL;

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *at = &g_array_index (candidates, Candidate, i);

      if (relative == NULL && is_end_of (at->name, path) && (i == 0 || g_path_is_absolute (best->name)))
        relative = at;
      if (at->fit == G_MAXUINT || g_str_equal (at->recorded, best->recorded) ||
          (relative != NULL && g_str_equal (at->recorded, relative->recorded)))
        g_hash_table_add (names, (gpointer) at->name);
      else if (at->fit == best->fit)
        {
          g_autofree char *shown = g_filename_display_name (path);

          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                       _ ("%1$s could be the profile’s %2$s or its %3$s."), shown, best->name, at->name);
          return NULL;
        }
    }
  return g_steal_pointer (&names);
}

gboolean
ballast_find_spot_at_cursor (BallastSources *sources, const char *path, guint line, BallastSpot *spot, GError **error)
{
  BallastTrial *trial = ballast_sources_get_trial (sources);
  g_autoptr (GPtrArray) files = ballast_list_source_names (trial);
  g_autoptr (GArray) candidates = list_candidates (sources, files, path);
  g_autofree char *base_name = g_filename_display_basename (path);

  if (files->len == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                           _ ("The profile names no source files, so no line can be found in it."));
      return FALSE;
    }
  if (candidates->len == 0)
    {
      g_autofree char *shown = g_filename_display_name (path);
      g_autofree char *nearest = ballast_list_nearest_names (base_name, files);

      /* Translators: the second %s is a list of names, each on a line of its own. */
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                   _ ("The profile has nothing from %s. The nearest files are:%s"), shown, nearest);
      return FALSE;
    }

  g_autoptr (GHashTable) names = choose_names (candidates, path, error);

  return names != NULL && ballast_trial_find_spot (trial, names, base_name, line, spot, error);
}
