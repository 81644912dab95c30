#include "library/ballast-import-private.h"

#define SEPARATORS "-_. =,+:"

/* Words that say nothing about what was run. */
static const char *const empty_words[] = {
  "cores", "data",   "database",  "db",        "desktop", "documents",  "downloads", "hpctoolkit", "job",
  "n",     "node",   "nodes",     "np",        "nt",      "out",        "output",    "p",          "proc",
  "procs", "prof",   "profile",   "profiles",  "ppk",     "rank",       "ranks",     "result",     "results",
  "run",   "runs",   "snapshots", "t",         "tau",     "tauprofile", "threads",   "tmp",        "trial",
  "trace", "traces", "ballast",   "recording", NULL,
};

/* The place of one run among the folders. */
typedef struct
{
  BallastImportItem *item;
  char *folder;
  char *name;
  char *application; /* nullable at first */
  char *experiment;
} Run;

static void
run_clear (gpointer data)
{
  Run *self = data;

  g_free (self->folder);
  g_free (self->name);
  g_free (self->application);
  g_free (self->experiment);
}

static GHashTable *
table_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static guint
get_count (GHashTable *counts, const char *key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (counts, key));
}

static guint
add_count (GHashTable *counts, const char *key)
{
  guint count = get_count (counts, key) + 1;

  g_hash_table_insert (counts, g_strdup (key), GUINT_TO_POINTER (count));
  return count;
}

static char *
make_key (const char *first, const char *second, const char *third)
{
  return g_strjoin ("\n", first, second, third, NULL);
}

static gboolean
has_digit (const char *text)
{
  return strpbrk (text, "0123456789") != NULL;
}

/* What the runs of a series share: "gromacs" for gromacs-16, gromacs16 or gromacs_np16; "" for run-16. */
static char *
dup_stem (const char *name, gboolean *is_numbered)
{
  GString *stem = g_string_new (NULL);

  *is_numbered = FALSE;
  for (const char *at = name + strspn (name, SEPARATORS); *at != '\0'; at += strspn (at, SEPARATORS))
    {
      g_autofree char *word = g_strndup (at, strcspn (at, SEPARATORS));
      g_autofree char *letters = g_ascii_strdown (word, (gssize) strcspn (word, "0123456789"));
      gboolean is_telling = *letters != '\0' && !g_strv_contains (empty_words, letters);
      gboolean is_last = at[strlen (word)] == '\0';
      /* Digits in the first of several words are usually the program's own, as in cp2k-16. */
      gboolean is_number = has_digit (word) && !(stem->len == 0 && is_telling && !is_last);

      if (is_telling && stem->len == 0)
        g_string_append_len (stem, word, is_number ? (gssize) strlen (letters) : -1);
      else if (is_telling && !is_number)
        g_string_append (g_string_append_c (stem, at[-1]), word);
      *is_numbered |= is_number;
      at += strlen (word);
    }
  return g_string_free (stem, FALSE);
}

static gboolean
says_nothing (const char *name)
{
  gboolean is_numbered = FALSE;
  g_autofree char *stem = dup_stem (name, &is_numbered);

  return *stem == '\0' && !is_numbered;
}

static void
place_run (Run *self, const char *path)
{
  char *name = g_strstrip (g_path_get_basename (path));
  char *folder = g_path_get_dirname (path);

  g_free (self->name);
  g_free (self->folder);
  self->name = name;
  self->folder = folder;
}

/* A run that has a folder to itself goes by that folder's name, if its own says nothing or is another run's too. */
static void
climb (GArray *runs)
{
  g_autoptr (GHashTable) n_within = table_new ();

  for (guint i = 0; i < runs->len; i++)
    {
      g_autofree char *path = g_strdup (g_array_index (runs, Run, i).item->run);

      for (char *end = path + strlen (path); end != NULL && end != path; end = strrchr (path, G_DIR_SEPARATOR))
        {
          *end = '\0';
          add_count (n_within, path);
        }
    }

  for (gboolean has_moved = TRUE; has_moved;)
    {
      g_autoptr (GHashTable) n_named = table_new ();

      has_moved = FALSE;
      for (guint i = 0; i < runs->len; i++)
        add_count (n_named, g_array_index (runs, Run, i).name);
      for (guint i = 0; i < runs->len; i++)
        {
          Run *run = &g_array_index (runs, Run, i);
          g_autofree char *outer = g_path_get_basename (run->folder);

          if (get_count (n_within, run->folder) == 1 && !g_str_equal (run->folder, g_get_home_dir ()) &&
              (says_nothing (run->name) || get_count (n_named, run->name) > 1 || g_str_equal (outer, run->name)))
            {
              place_run (run, run->folder);
              has_moved = TRUE;
            }
        }
    }
}

/* Without its folder, and without an ending such as .exe, or the .16 of a program that is built for 16 ranks. */
static char *
dup_program_name (const char *program)
{
  static GRegex *decoration;

  if (g_once_init_enter (&decoration))
    g_once_init_leave (&decoration, g_regex_new ("^.*/|(\\.([0-9]+|exe|x))+$| \\(.*\\)$", G_REGEX_DEFAULT,
                                                 G_REGEX_MATCH_DEFAULT, NULL));

  g_autofree char *name =
      program != NULL ? g_regex_replace_literal (decoration, program, -1, 0, "", G_REGEX_MATCH_DEFAULT, NULL) : NULL;
  if (name == NULL || *g_strstrip (name) == '\0' || g_str_equal (name, "a.out") || g_str_has_prefix (name, "python"))
    return NULL;
  return g_steal_pointer (&name);
}

/* The nearest name in @folder's path that is not @except. */
static char *
dup_folder_name (const char *folder, const char *except)
{
  g_auto (GStrv) names = g_strsplit (folder, G_DIR_SEPARATOR_S, -1);

  for (guint i = g_strv_length (names); i > 0; i--)
    if (*g_strstrip (names[i - 1]) != '\0' && g_strcmp0 (names[i - 1], except) != 0)
      return g_strdup (names[i - 1]);
  return g_strdup ("");
}

/* It does not depend on the other runs, so that one that is imported later joins its series. */
static char *
propose_experiment (const Run *run)
{
  gboolean is_numbered = FALSE;
  g_autofree char *stem = dup_stem (run->name, &is_numbered);
  g_autofree char *folder = dup_folder_name (run->folder, NULL);
  gsize length = run->application != NULL ? strlen (run->application) : 0;

  if (is_numbered && *stem != '\0')
    return g_steal_pointer (&stem);
  if (length > 0 && g_ascii_strncasecmp (stem, run->application, length) == 0 &&
      strchr (SEPARATORS, stem[length]) != NULL)
    return g_strdup (run->application);
  if (!says_nothing (folder) && !g_str_equal (run->folder, g_get_home_dir ()))
    return g_steal_pointer (&folder);
  if (run->application != NULL)
    return g_strdup (run->application);
  return g_strdup (*stem != '\0' ? stem : "Runs");
}

/* A run that does not name its program has that of its series, or else the series' name. */
static void
complete_applications (GArray *runs)
{
  g_autoptr (GHashTable) programs = table_new ();

  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);

      if (run->application != NULL)
        g_hash_table_insert (programs, make_key (run->folder, run->experiment, NULL), run->application);
    }
  for (guint i = 0; i < runs->len; i++)
    {
      Run *run = &g_array_index (runs, Run, i);
      g_autofree char *series = make_key (run->folder, run->experiment, NULL);
      const char *program = g_hash_table_lookup (programs, series);

      if (run->application == NULL)
        run->application = g_strdup (program != NULL ? program : run->experiment);
    }
}

/* strong/lu-2 and weak/lu-2 are of two experiments. */
static void
part_experiments (GArray *runs)
{
  g_autoptr (GHashTable) folders = table_new ();
  g_autoptr (GHashTable) mixed = table_new ();

  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);
      char *key = make_key (run->application, run->experiment, run->name);
      const char *other = g_hash_table_lookup (folders, key);

      if (other != NULL && !g_str_equal (other, run->folder))
        g_hash_table_add (mixed, make_key (run->application, run->experiment, NULL));
      g_hash_table_insert (folders, key, run->folder);
    }
  for (guint i = 0; i < runs->len; i++)
    {
      Run *run = &g_array_index (runs, Run, i);
      g_autofree char *key = make_key (run->application, run->experiment, NULL);

      if (g_hash_table_contains (mixed, key))
        {
          g_autofree char *shared = run->experiment;
          g_autofree char *folder = dup_folder_name (run->folder, shared);

          run->experiment = g_strdup_printf ("%s (%s)", shared, folder);
        }
    }
}

static GHashTable *
list_taken_names (GPtrArray *earlier, GPtrArray *entries)
{
  GHashTable *taken = table_new ();

  for (guint i = 0; i < earlier->len; i++)
    {
      const BallastImportItem *item = earlier->pdata[i];

      if (item->name != NULL)
        g_hash_table_insert (taken, make_key (item->application, item->experiment, item->name), GUINT_TO_POINTER (1));
    }
  for (guint i = 0; i < entries->len; i++)
    g_hash_table_insert (taken,
                         make_key (ballast_library_entry_get_application (entries->pdata[i]),
                                   ballast_library_entry_get_experiment (entries->pdata[i]),
                                   ballast_library_entry_get_name (entries->pdata[i])),
                         GUINT_TO_POINTER (1));
  return taken;
}

static void
give_free_name (const Run *run, GHashTable *taken)
{
  g_autofree char *wanted = make_key (run->application, run->experiment, run->name);
  g_autofree char *name = g_strdup (run->name);

  for (guint number = 0; number != 1 && (number = add_count (taken, wanted)) > 1;)
    {
      g_free (name);
      name = g_strdup_printf ("%s (%u)", run->name, number);

      g_autofree char *key = make_key (run->application, run->experiment, name);
      number = add_count (taken, key);
    }
  ballast_import_item_set_names (run->item, run->application, run->experiment, name);
}

/* A folder or a program can have a name that the library would not take. */
static char *
dup_fit_text (const char *text, glong max_length)
{
  char *fit = text != NULL ? g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), max_length)) : NULL;

  for (char *at = fit; at != NULL && *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  return fit;
}

static void
overrule (char **name, const char *given)
{
  if (given == NULL)
    return;
  g_free (*name);
  *name = g_strstrip (g_strdup (given));
}

void
ballast_propose_names (GPtrArray *items, GPtrArray *earlier, GPtrArray *entries, const char *application,
                       const char *experiment)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, TRUE, sizeof (Run));
  g_autoptr (GHashTable) taken = list_taken_names (earlier, entries);

  g_array_set_clear_func (runs, run_clear);
  g_array_set_size (runs, items->len);
  for (guint i = 0; i < runs->len; i++)
    {
      Run *run = &g_array_index (runs, Run, i);
      BallastImportItem *item = items->pdata[i];
      g_autofree char *program = dup_program_name (item->program);
      g_autofree char *place = dup_fit_text (item->run, G_MAXLONG);

      run->item = item;
      run->application = dup_fit_text (program, NAME_MAX);
      place_run (run, place);
    }
  climb (runs);
  for (guint i = 0; i < runs->len; i++)
    g_array_index (runs, Run, i).experiment = propose_experiment (&g_array_index (runs, Run, i));
  complete_applications (runs);
  part_experiments (runs);

  for (guint i = 0; i < runs->len; i++)
    {
      Run *run = &g_array_index (runs, Run, i);

      overrule (&run->application, application);
      overrule (&run->experiment, experiment);
      if (ballast_import_item_is_pending (run->item))
        give_free_name (run, taken);
    }
}
