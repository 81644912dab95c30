/* Paths match by their last name and, among namesakes, by the most folders that they share from the end. */

#include "comparison/ballast-path-keys-private.h"

#include "model/ballast-arrays-private.h"

enum
{
  /* More namesakes than this match only where their paths are the same below the folder that holds them all. */
  MAX_NAMESAKES = 500,
  N_ROUNDS = 3,
};

struct _BallastPathKeys
{
  GPtrArray *paths; /* by key */
};

/* The paths of one last name that have no partner yet. */
typedef struct
{
  GArray *old_keys;
  GPtrArray *new_paths;
} Namesakes;

typedef struct
{
  GPtrArray *old_paths;
  GHashTable *keys;
  GHashTable *moves; /* the pairs of folders that matched paths had above what they share */
} Matching;

BallastPathKeys *
ballast_path_keys_new (void)
{
  BallastPathKeys *self = g_new (BallastPathKeys, 1);

  self->paths = g_ptr_array_new ();
  return self;
}

void
ballast_path_keys_free (BallastPathKeys *self)
{
  g_ptr_array_unref (self->paths);
  g_free (self);
}

guint
ballast_path_keys_count (BallastPathKeys *self)
{
  return self->paths->len;
}

static void
free_namesakes (gpointer data)
{
  Namesakes *self = data;

  g_array_unref (self->old_keys);
  g_ptr_array_unref (self->new_paths);
  g_free (self);
}

const char *
ballast_path_get_last_name (const char *path)
{
  return strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;
}

static gboolean
ends_with_relative (const char *path, const char *relative)
{
  if (*relative == '/' || *relative == '\0')
    return FALSE;
  while (g_str_has_prefix (relative, "./") || g_str_has_prefix (relative, "../"))
    relative = strchr (relative, '/') + 1;
  return g_str_has_suffix (path, relative) &&
         (strlen (path) == strlen (relative) || path[strlen (path) - strlen (relative) - 1] == '/');
}

gboolean
ballast_paths_may_be_one (const char *left, const char *right)
{
  return ends_with_relative (left, right) || ends_with_relative (right, left);
}

static Namesakes *
get_namesakes (GHashTable *by_name, const char *path)
{
  const char *name = ballast_path_get_last_name (path);
  Namesakes *namesakes = g_hash_table_lookup (by_name, name);

  if (namesakes == NULL)
    {
      namesakes = g_new (Namesakes, 1);
      *namesakes = (Namesakes){ ballast_index_array_new (), g_ptr_array_new () };
      g_hash_table_insert (by_name, (gpointer) name, namesakes);
    }
  return namesakes;
}

/* How many names the paths share at their ends; @length is that part's. */
static guint
count_shared_names (const char *left, const char *right, gsize *length)
{
  gsize left_length = strlen (left);
  gsize right_length = strlen (right);
  guint n_names = 0;

  *length = 0;
  for (gsize n = 0;; n++)
    {
      char a = n < left_length ? left[left_length - 1 - n] : '/';
      char b = n < right_length ? right[right_length - 1 - n] : '/';

      if (a == '/' && b == '/')
        {
          n_names++;
          *length = n;
        }
      if (a != b || n >= MIN (left_length, right_length))
        return n_names;
    }
}

static char *
describe_move (const char *old, const char *fresh)
{
  gsize shared = 0;

  count_shared_names (old, fresh, &shared);
  return g_strdup_printf ("%.*s\n%.*s", (int) (strlen (old) - shared), old, (int) (strlen (fresh) - shared), fresh);
}

static const char *
get_old_path (Matching *self, Namesakes *namesakes, guint position)
{
  return self->old_paths->pdata[ballast_index_at (namesakes->old_keys, position)];
}

static void
pair (Matching *self, Namesakes *namesakes, guint old, guint fresh)
{
  g_hash_table_add (self->moves,
                    describe_move (get_old_path (self, namesakes, old), namesakes->new_paths->pdata[fresh]));
  ballast_index_table_insert (self->keys, namesakes->new_paths->pdata[fresh],
                              ballast_index_at (namesakes->old_keys, old));
  g_array_remove_index_fast (namesakes->old_keys, old);
  g_ptr_array_remove_index_fast (namesakes->new_paths, fresh);
}

/* Twice the names that they share, and one more if other files moved in the same way or one is the other in full. */
static guint
rate_likeness (Matching *self, const char *old, const char *fresh)
{
  g_autofree char *move = describe_move (old, fresh);
  gsize length = 0;
  gboolean is_spelt_out = (*old == '/' || *fresh == '/') && ballast_paths_may_be_one (old, fresh);

  return 2 * count_shared_names (old, fresh, &length) + (is_spelt_out || g_hash_table_contains (self->moves, move));
}

/* The one path on the other side that is most like @path, or BALLAST_NONE if there is a tie. */
static guint
find_nearest (Matching *self, Namesakes *namesakes, const char *path, gboolean among_old, guint *best)
{
  guint nearest = BALLAST_NONE;

  *best = 0;
  for (guint i = 0; i < (among_old ? namesakes->old_keys->len : namesakes->new_paths->len); i++)
    {
      guint likeness = among_old ? rate_likeness (self, get_old_path (self, namesakes, i), path)
                                 : rate_likeness (self, path, namesakes->new_paths->pdata[i]);

      if (likeness >= *best)
        nearest = likeness > *best ? i : BALLAST_NONE;
      *best = MAX (*best, likeness);
    }
  return nearest;
}

/* How much of the first @length bytes of @first is a folder of @path too. */
static gsize
measure_shared_folder (const char *first, gsize length, const char *path)
{
  gsize shared = 0;

  for (gsize i = 0; i < length && first[i] == path[i]; i++)
    shared = first[i] == '/' ? i + 1 : shared;
  return shared;
}

static void
pair_below_their_folders (Matching *self, Namesakes *namesakes)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *news = namesakes->new_paths;
  gsize old_folder = strlen (get_old_path (self, namesakes, 0));
  gsize new_folder = strlen (news->pdata[0]);

  for (guint i = 0; i < namesakes->old_keys->len; i++)
    old_folder =
        measure_shared_folder (get_old_path (self, namesakes, 0), old_folder, get_old_path (self, namesakes, i));
  for (guint i = 0; i < news->len; i++)
    new_folder = measure_shared_folder (news->pdata[0], new_folder, news->pdata[i]);

  for (guint i = 0; i < namesakes->old_keys->len; i++)
    ballast_index_table_insert (keys, (gpointer) (get_old_path (self, namesakes, i) + old_folder),
                                ballast_index_at (namesakes->old_keys, i));
  for (guint i = 0; i < news->len; i++)
    {
      guint key = ballast_index_table_lookup (keys, (char *) news->pdata[i] + new_folder);

      if (key != BALLAST_NONE)
        ballast_index_table_insert (self->keys, news->pdata[i], key);
    }
  g_ptr_array_set_size (news, 0);
}

static void
pair_nearest (Matching *self, Namesakes *namesakes)
{
  if (namesakes->old_keys->len == 0 || namesakes->new_paths->len == 0)
    return;
  if (namesakes->old_keys->len > MAX_NAMESAKES || namesakes->new_paths->len > MAX_NAMESAKES)
    pair_below_their_folders (self, namesakes);

  for (guint fresh = namesakes->new_paths->len; fresh-- > 0;)
    {
      guint likeness = 0;
      guint old = find_nearest (self, namesakes, namesakes->new_paths->pdata[fresh], TRUE, &likeness);

      /* The last name alone is too little. */
      if (old != BALLAST_NONE && likeness > 2 &&
          find_nearest (self, namesakes, get_old_path (self, namesakes, old), FALSE, &likeness) == fresh)
        pair (self, namesakes, old, fresh);
    }
}

GHashTable *
ballast_path_keys_add (BallastPathKeys *self, GHashTable *paths)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_namesakes);
  g_autoptr (GHashTable) moves = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Matching matching = { self->paths, g_hash_table_new (g_str_hash, g_str_equal), moves };
  guint n_paths = 0;
  g_autofree gpointer *sorted = g_hash_table_get_keys_as_array (paths, &n_paths);

  qsort (sorted, n_paths, sizeof *sorted, ballast_compare_texts);
  for (guint key = 0; key < self->paths->len; key++)
    if (g_hash_table_contains (paths, self->paths->pdata[key]))
      ballast_index_table_insert (matching.keys, self->paths->pdata[key], key);
    else
      ballast_index_array_add (get_namesakes (by_name, self->paths->pdata[key])->old_keys, key);

  for (guint i = 0; i < n_paths; i++)
    if (!g_hash_table_contains (matching.keys, sorted[i]))
      g_ptr_array_add (get_namesakes (by_name, sorted[i])->new_paths, sorted[i]);

  /* A namesake that kept its path shows that the others did not just move with the build folder. */
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) all = NULL;

  for (guint i = 0; i < n_paths; i++)
    if (g_hash_table_contains (matching.keys, sorted[i]))
      g_hash_table_add (kept, get_namesakes (by_name, sorted[i]));

  all = g_hash_table_get_values (by_name);
  for (guint round = 0; round <= N_ROUNDS; round++)
    for (GList *at = all; at != NULL; at = at->next)
      {
        Namesakes *namesakes = at->data;

        if (round > 0)
          pair_nearest (&matching, namesakes);
        else if (namesakes->old_keys->len == 1 && namesakes->new_paths->len == 1 &&
                 !g_hash_table_contains (kept, namesakes))
          pair (&matching, namesakes, 0, 0);
      }

  for (guint i = 0; i < n_paths; i++)
    if (!g_hash_table_contains (matching.keys, sorted[i]))
      {
        ballast_index_table_insert (matching.keys, sorted[i], self->paths->len);
        g_ptr_array_add (self->paths, sorted[i]);
      }
  return matching.keys;
}
