/* The targets for what people write themselves. */

#include "fuzz/fuzz.h"

#include "app/ballast-editor-command.h"
#include "formats/ballast-names-private.h"
#include "formats/ballast-text-private.h"
#include "formats/tau/ballast-tau-names-private.h"
#include "model/ballast-locale-private.h"

#define MAX_LINES 16

static BallastTrial *
get_uneven_trial (void)
{
  static BallastTrial *trial;

  if (trial == NULL)
    trial = testing_trial_from_stacks ("main;loop;solve 80\nmain;loop 10\nmain;MPI_Wait 10\n--\n"
                                       "main;loop;solve 10\nmain;loop 60\nmain;MPI_Wait 30\n",
                                       0);
  return trial;
}

/* The window and the command line pass on valid text only. */
static GStrv
split_lines (const guint8 *data, gsize size)
{
  g_autofree char *bytes = g_strndup ((const char *) data, size);
  g_autofree char *text = g_utf8_make_valid (size > 0 ? bytes : "", -1);

  return g_strsplit (g_strchomp (text), "\n", MAX_LINES);
}

static void
compute_metric (BallastTrial *trial, guint metric)
{
  for (BallastStatistic statistic = 0; statistic <= BALLAST_STATISTIC_THREAD; statistic++)
    if (ballast_trial_has_statistic (trial, metric, statistic))
      g_free (testing_dump_view (trial, BALLAST_VIEW_TOP_DOWN, &(BallastMeasure){ metric, statistic }, 1));
}

static gboolean
derive_metrics (BallastTrial *original, GStrv formulas)
{
  g_autoptr (BallastTrial) trial = g_object_ref (original);
  gboolean has_derived = FALSE;

  for (guint i = 0; formulas[i] != NULL; i++)
    {
      g_autofree char *name = g_strdup_printf ("M%u", i);
      GError *error = NULL;
      guint position = 0;
      g_autoptr (BallastTrial) derived = ballast_trial_derive (trial, name, formulas[i], &position, &error);

      g_free (ballast_trial_rename_in_formula (trial, formulas[i], 0, "new name"));
      g_free (ballast_trial_spell_out_formula (trial, formulas[i]));
      if (derived == NULL)
        {
          g_assert_true (position == BALLAST_NONE || position <= g_utf8_strlen (formulas[i], -1));
          fuzz_check_refusal (error);
          continue;
        }
      has_derived = g_set_object (&trial, derived);
      compute_metric (trial, ballast_trial_get_n_metrics (trial) - 1);
    }
  return has_derived;
}

/* The formulas get the ids from 2 on. */
static void
open_database (GStrv formulas)
{
  g_autoptr (GString) xml = g_string_new ("<HPCToolkitExperiment version='2.2'><SecCallPathProfile><SecHeader>"
                                          "<Metric i='0' o='0' n='A (I)' v='final' t='inclusive' partner='1'/>"
                                          "<Metric i='1' o='1' n='A (E)' v='final' t='exclusive' partner='0'/>");
  g_autofree char *path = testing_scratch_path ("experiment.xml");

  for (guint i = 0; formulas[i] != NULL; i++)
    {
      g_autofree char *escaped = g_markup_escape_text (formulas[i], -1);

      g_string_append_printf (xml, "<Metric i='%u' n='M%u' v='derived-incr'><MetricFormula t='%s' frm='%s'/></Metric>",
                              i + 2, i, i % 2 == 0 ? "view" : "finalize", escaped);
    }
  g_string_append (xml, "</SecHeader><SecCallPathProfileData><PF n='f'><M n='0' v='4'/><M n='1' v='4'/><M n='2' v='3'/>"
                        "</PF></SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>");
  bundle_write_file (path, xml->str, xml->len);

  g_autoptr (BallastTrial) trial = ballast_trial_open (path, NULL, NULL, NULL);

  for (guint i = 0; trial != NULL && i < ballast_trial_get_n_metrics (trial); i++)
    ballast_trial_get_total (trial, &(BallastMeasure){ i });
}

/* A formula on each line, in the user's dialect and in HPCToolkit's. That of rules is left to their target. */
gboolean
fuzz_formula (const FuzzTarget *self, const guint8 *data, gsize size)
{
  static BallastTrial *database;
  g_auto (GStrv) formulas = split_lines (data, size);

  if (database == NULL)
    database = testing_open_sample ("hpctoolkit-solver");
  open_database (formulas);

  gboolean fits_timers = derive_metrics (get_uneven_trial (), formulas);

  return derive_metrics (database, formulas) || fits_timers;
}

gboolean
fuzz_rules (const FuzzTarget *self, const guint8 *data, gsize size)
{
  static BallastTrial *trials[3];
  g_autofree char *path = testing_scratch_path (self->file_name);
  g_autoptr (BallastRules) rules = g_object_new (BALLAST_TYPE_RULES, NULL);
  GError *error = NULL;

  if (trials[0] == NULL)
    {
      trials[0] = get_uneven_trial ();
      trials[1] = testing_open_sample ("align-static.ppk");
      trials[2] = testing_open_sample ("drift-a/snapshots");
    }
  bundle_write_file (path, data, size);
  if (!ballast_rules_add_file (rules, path, &error))
    {
      fuzz_check_refusal (error);
      return FALSE;
    }
  for (guint i = 0; i < (fuzz_effort >= FUZZ_ANALYSIS ? G_N_ELEMENTS (trials) : 1); i++)
    g_object_unref (fuzz_analyse (trials[i], rules));
  return TRUE;
}

static void
parse_pattern (BallastTrial *trial, const char *text)
{
  BallastFilterField field = BALLAST_FILTER_NAME;
  const char *pattern = ballast_filter_take_field (text, &field);
  g_autofree char *escaped = ballast_filter_escape (text);
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  g_autoptr (BallastSearch) search = ballast_search_new (view, text, BALLAST_SEARCH_GLOB, NULL);

  ballast_filter_count_matches (trial, field, pattern);
  ballast_filter_count_matches (trial, field, escaped);
  if (search != NULL)
    ballast_search_count (search, BALLAST_ROOT_ROW);
}

static void
parse_name (const char *text)
{
  g_auto (BallastTauName) name = { NULL };

  ballast_tau_name_parse (&name, text);
  fuzz_check_text (name.name);
  fuzz_check_text (name.file);
  for (guint is_code = 0; is_code < 2; is_code++)
    {
      g_autofree char *shortened = ballast_shorten_signature (text, is_code != 0);

      fuzz_check_text (shortened);
    }
}

/* Each line goes to all the small parsers: of threads, patterns, names, numbers, library paths and editor commands. */
gboolean
fuzz_phrases (const FuzzTarget *self, const guint8 *data, gsize size)
{
  BallastTrial *trial = get_uneven_trial ();
  g_auto (GStrv) lines = split_lines (data, size);

  for (GStrv line = lines; *line != NULL; line++)
    {
      GError *error = NULL;
      g_autoptr (GArray) threads = ballast_trial_parse_threads (trial, *line, &error);
      double numbers[4];

      if (threads == NULL)
        fuzz_check_refusal (error);
      else
        g_object_unref (ballast_trial_choose_threads (trial, (const guint *) threads->data, threads->len, NULL));
      parse_pattern (trial, *line);
      parse_name (*line);
      ballast_parse_decimal (*line, &(char *){ NULL });
      ballast_scan_numbers (*line, *line + strlen (*line), numbers, G_N_ELEMENTS (numbers));
      g_strfreev (ballast_library_split_path (*line));
      g_strfreev (ballast_editor_command_expand (*line, line == lines ? "/a:1/b.c" : "/a/b.c", 1, NULL));
    }
  return TRUE;
}

gboolean
fuzz_saved (const FuzzTarget *self, const guint8 *data, gsize size)
{
  g_autofree char *path = testing_scratch_path (self->file_name);
  g_autoptr (BallastSaved) saved = ballast_saved_new (path);
  GError *error = NULL;

  bundle_write_file (path, data, size);

  g_auto (GStrv) names = ballast_saved_list_filters (saved, &error);

  if (names == NULL)
    {
      fuzz_check_refusal (error);
      return FALSE;
    }
  for (GStrv name = names; *name != NULL; name++)
    {
      g_autoptr (BallastFilter) filter = ballast_saved_load_filter (saved, *name, NULL);

      fuzz_check_text (*name);
      if (filter != NULL)
        ballast_filter_count_scopes (filter, get_uneven_trial ());
    }

  g_auto (GStrv) metrics = ballast_saved_list_metrics (saved, "/runs/caf\xe9", NULL);

  for (GStrv text = metrics; text != NULL && *text != NULL; text++)
    fuzz_check_text (*text);
  g_strfreev (ballast_saved_list_mappings (saved, NULL));
  if (fuzz_effort >= FUZZ_ANALYSIS)
    {
      ballast_saved_save_metric (saved, "/runs/caf\xe9", "IPC", "1", NULL);
      ballast_saved_remove_mapping (saved, "/build", "/home/me", NULL);
    }
  return TRUE;
}
