#include "formats/ballast-names-private.h"
#include "formats/ballast-source-notice-private.h"
#include "formats/hpc-fixtures.h"

#define RAW "<Metric i='0' n='T'/>"
#define COST(line, cost) "<S l='" #line "'><M n='0' v='" #cost "'/></S>"
#define BOTH(inclusive, exclusive) "<M n='0' v='" #inclusive "'/><M n='1' v='" #exclusive "'/>"
#define LINE(line, cost) "<S l='" #line "'>" BOTH (cost, cost) "</S>"
#define CALL(name, inside) "<C><PF n='" name "'>" inside "</PF></C>"

static void
test_recursion_five_deep (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      HPC_SUM ("T", 0, 1),
      "<PF n='main'>" BOTH (63, 32) CALL (
          "f", BOTH (31, 16) CALL (
                   "f", BOTH (15, 8) CALL ("f", BOTH (7, 4) CALL ("f", BOTH (3, 2) CALL ("f", BOTH (1, 1)))))) "</PF>");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN,
                       "main 63 32\n"
                       "  f 31 16\n"
                       "    f 15 8\n"
                       "      f 7 4\n"
                       "        f 3 2\n"
                       "          f 1 1\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "main 63 32\nf 31 31\n");
  testing_assert_view (trial, BALLAST_VIEW_CALLERS,
                       "main 63 32\n"
                       "f 31 31\n"
                       "  main 31 16\n"
                       "  f 15 15\n"
                       "    main 15 8\n"
                       "    f 7 7\n"
                       "      main 7 4\n"
                       "      f 3 3\n"
                       "        main 3 2\n"
                       "        f 1 1\n"
                       "          main 1 1\n");
}

static guint
get_first_child (BallastView *view, guint row)
{
  guint first = 0;

  g_assert_cmpuint (ballast_view_get_children (view, row, &first), >, 0);
  return first;
}

static void
test_inlined_and_real_frames_are_one_procedure (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      RAW "<Procedure i='1' n=''/><Procedure i='2' n='f'/><Procedure i='3' n='&lt;program root&gt;' f='4'/>"
          "<File i='1' n='/x/a.c'/><File i='2' n='&lt;unknown file&gt; [app]'/><LoadModule i='1' n='app'/>",
      "<PF n='3' f='2'><C><PF n='main' f='1' lm='1'>"
      "<Pr n='1' a='1' l='7'><Pr n='2' a='1' l='20'>" COST (
          21, 8) "</Pr></Pr>"
                 "<C l='9'><PF n='2' f='1' lm='1' l='20'>" COST (21, 4) "</PF><PF n='2' f='2' lm='1'>" COST (
                     0, 2) "</PF></C>" COST (3, 1) "</PF></C></PF>");
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  guint root = get_first_child (view, BALLAST_ROOT_ROW);
  guint inlined = get_first_child (view, get_first_child (view, root));

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "f 12 12\nf 2 2\nmain 15 1\n");
  g_assert_null (ballast_view_get_file (view, root));
  g_assert_cmpint (ballast_view_get_row_kind (view, inlined), ==, BALLAST_KIND_INLINED);
  g_assert_cmpuint (hpc_get_call_line (view, inlined), ==, 7);
  g_assert_cmpuint (hpc_get_call_line (view, inlined + 1), ==, 9);
}

static void
test_lines_of_another_file_count_once (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment (HPC_SUM ("T", 0, 1), "<PF n='main' f='a.c'>" BOTH (7, 7)
                                                    LINE (2, 1) "<Pr n='&lt;inline&gt;' a='1' f='m.h'>" BOTH (6, 6)
                                                        LINE (2, 6) "</Pr></PF>");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 7 7\n  m.h:2 6 6\n  a.c:2 1 1\n");
}

static void
test_inlined_frame_without_a_site_counts_once (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment (HPC_SUM ("T", 0, 1), "<PF n='main'>" BOTH (7, 7) LINE (2, 1) "<Pr n='f' a='1'>" BOTH (6, 2)
                                                    LINE (5, 2) "<L>" BOTH (4, 4) LINE (6, 4) "</L></Pr></PF>");

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "f 6 6\nmain 7 1\n");
}

static void
test_statements_of_one_line_are_one_row (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment (RAW, "<PF n='main' f='a.c'>" COST (2, 1) "<L l='2'>" COST (2, 16) "</L>" COST (
                                    2, 2) "<S l='3' it='4'/>" COST (2, 4) "</PF>");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN,
                       "main 23 23\n  loop at a.c:2 16 16\n    a.c:2 16 16\n  a.c:2 7 7\n");
}

static void
test_placeholder_with_a_cost_stays_in_flat (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment (RAW, "<PF n='&lt;thread root&gt;'>" COST (0, 2) CALL ("f", COST (0, 1)) "</PF>");

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "<thread root> 3 2\nf 1 1\n");
}

static void
test_flat_profile (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='0' n='T' v='final'/>",
      "<LM n='app'><M n='0' v='9'/><F n='a.c'><M n='0' v='9'/><P n='main' l='1-9'><M n='0' v='7'/>" COST (
          2,
          1) "<L l='3-5'><M n='0' v='6'/><A n='f' f='b.h'><M n='0' v='6'/>" COST (8,
                                                                                  6) "</A></L></P>"
                                                                                     "<P n='g'><M n='0' v='2'/></P></F></LM>");

  g_assert_cmpfloat (fixture_total (trial, 0), ==, 9);
  testing_assert_view (trial, BALLAST_VIEW_FLAT,
                       "main - 7\n"
                       "  loop at a.c:3 - 6\n"
                       "    f - 6\n"
                       "      b.h:8 - 6\n"
                       "  a.c:2 - 1\n"
                       "g - 2\n");
}

static void
test_tree_100000_deep (void)
{
  const guint depth = 100000;
  g_autoptr (GString) scopes = g_string_new (NULL);

  for (guint i = 0; i < depth; i++)
    g_string_append (scopes, "<PF n='f'>" COST (1, 1) "<C>");
  for (guint i = 0; i < depth; i++)
    g_string_append (scopes, "</C></PF>");

  g_autoptr (BallastTrial) trial = hpc_open_experiment (RAW, scopes->str);

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "f 100000 100000\n");
}

static void
test_names (void)
{
  static const char *const cases[][2] = {
    { "_ZN4mesh4GridIdE6refineEi", "mesh::Grid::refine" },
    { "_ZNSt6vectorIiSaIiEE9push_backERKi", "std::vector::push_back" },
    { "_Z3maxIiET_S0_S0_", "max" },
    { "_Z5solvePd._omp_fn.0", "solve._omp_fn.0" },
    { "_Z5solvePd()", "solve" },
    { "_Zebra", "_Zebra" },
    { "__physics_MOD_advance_step", "physics::advance_step" },
    { "physics_mp_advance_", "physics::advance" },
    { "_QMphysicsPadvance", "physics::advance" },
    { "gsl_mp_init", "gsl_mp_init" },
    { "__MOD_", "__MOD_" },
  };
  g_autoptr (GString) bomb = g_string_new ("_Z1f1AIiiE");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = ballast_shorten_signature (cases[i][0], FALSE);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }

  /* Each argument is a pair of the one before. */
  for (const char *digit = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit != '\0'; digit++)
    g_string_append_printf (bomb, "S_IS%c_S%c_E", *digit, *digit);

  g_autofree char *unchanged = ballast_shorten_signature (bomb->str, TRUE);
  g_autoptr (BallastTrial) timers = testing_trial_from_stacks ("_Z5solvePd 1", 0);
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      RAW, "<PF n='_Z5solvePd [libs.so]'>" COST (0, 4) CALL ("&lt;unknown procedure&gt; 0x1f [libs.so]", COST (0, 2))
               CALL ("Box&lt;int&gt;::operator[](int) const", COST (0, 1)) "</PF>");

  g_assert_cmpstr (unchanged, ==, bomb->str);
  testing_assert_view (timers, BALLAST_VIEW_FLAT, "solve 1 1\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM,
                   "solve 7 4\n<unknown procedure> 0x1f [libs.so] 2 2\nBox::operator[] 1 1\n");
  g_assert_cmpuint (ballast_trial_find_procedure (trial, "_Z5solvePd [libs.so]", NULL), !=, BALLAST_NONE);
}

static void
test_any_bytes_in_names (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment (RAW, "<PF n='größe'>" COST (0, 2) CALL ("caf\xe9", COST (0, 1)) "</PF>");

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "größe 3 2\ncaf\xef\xbf\xbd 1 1\n");
}

static void
test_files_as_people_save_them (void)
{
  static const char *const line_ends[] = { "\r\n", "\r", " \n\n" };

  hpc_write_experiment (RAW, "<PF n='main'>\n" COST (1, 5) "\n</PF>");

  g_autoptr (GBytes) clean = hpc_read_file ("db/experiment.xml");

  for (guint i = 0; i < G_N_ELEMENTS (line_ends); i++)
    {
      g_autoptr (GString) text = g_string_new_len (g_bytes_get_data (clean, NULL), (gssize) g_bytes_get_size (clean));

      g_string_replace (g_string_prepend (text, "\xef\xbb\xbf\n"), "\n", line_ends[i], 0);
      fixture_write ("Läufe & [1] */EXPERIMENT.XML", text->str);
      fixture_assert_opens ("Läufe & [1] *", 0, 5, NULL);
    }
}

static void
test_long_path_is_not_repeated (void)
{
  if (!testing_under_memory_cap (64))
    return;

  for (gsize length = 16000; length <= 17000; length += 1000)
    {
      g_autofree char *path = g_strnfill (length, 'x');
      g_autoptr (GString) scopes = g_string_new (NULL);

      g_string_printf (scopes, "<PF n='main' f='%s'>" COST (1, 5), path);
      for (guint line = 1; line <= 5000; line++)
        g_string_append_printf (scopes, "<L l='%u'/>", line);
      hpc_write_experiment (RAW, g_string_append (scopes, "</PF>")->str);
      if (length == 16000)
        fixture_assert_opens ("db", 0, 5, NULL);
      else
        fixture_assert_refused ("db", "longer than 16 KiB");
    }
}

/* Only the innermost of @depth frames has values, of the first @n_metrics ids. */
static void
write_deep_values (GString *tables, guint n_metrics, guint depth)
{
  g_autoptr (GString) scopes = g_string_new (NULL);

  for (guint i = 0; i < depth; i++)
    g_string_append (scopes, "<PF n='f'>");
  g_string_append (scopes, "<S>");
  for (guint i = 0; i < n_metrics; i++)
    g_string_append_printf (scopes, "<M n='%u' v='2'/>", i);
  g_string_append (scopes, "</S>");
  for (guint i = 0; i < depth; i++)
    g_string_append (scopes, "</PF>");
  hpc_write_experiment (tables->str, scopes->str);
  g_string_truncate (tables, 0);
}

static void
test_many_metrics_times_many_scopes (void)
{
  if (!testing_under_memory_cap (160))
    return;

  g_autoptr (GString) tables = g_string_new (NULL);

  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (tables, "<Metric n='m%u'/>", i);
  write_deep_values (tables, 1000, 20000);
  fixture_assert_refused ("db", "more than 256 values for each");

  for (guint i = 0; i < 5000; i++)
    g_string_append_printf (tables, "<Metric n='m%u:Sum (I)' v='final'/><Metric n='m%u:Max (I)' v='final'/>", i, i);
  write_deep_values (g_string_append (tables, "<Metric n='m0:Mean:num-src (I)' v='final'/>"), 10001, 20001);
  fixture_assert_opens ("db", 2, 0, "deviations are left out");
}

static void
test_long_name_is_not_repeated (void)
{
  g_autofree char *name = g_strnfill (1000000, 'x');
  g_autofree char *tables = g_strdup_printf (RAW "<Procedure i='1' n='&lt;unknown %s'/>", name);
  g_autoptr (GString) scopes = g_string_new (NULL);

  for (guint line = 0; line < 10000; line++)
    g_string_append_printf (scopes, "<PF n='1' l='%u'/>", line);
  hpc_write_experiment (tables, scopes->str);
  fixture_assert_refused ("db", "more than 64 times over");
}

static void
test_found_from_anything_within (void)
{
  static const char *const names[] = { "db", "db/experiment.xml", "db/notes.txt", "db/src", "db/src/x/src/a.c", "." };

  hpc_write_experiment (RAW, "<PF n='main' f='./src/x/src/a.c'>" COST (1, 5) "</PF>");
  fixture_write ("db/notes.txt", "notes");
  fixture_write ("db/src/x/src/a.c", "int a;");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    fixture_assert_opens (names[i], 0, 5, NULL);

  g_autoptr (BallastTrial) trial = fixture_open ("db/src/x/src/a.c");
  g_autoptr (GBytes) text = hpc_read_file ("db/experiment.xml");

  g_assert_cmpstr (ballast_trial_get_format (trial), ==, "hpctoolkit-xml");
  g_assert_cmpstr (ballast_trial_get_name (trial), ==, "db");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Title", BALLAST_NONE), ==, "test");
  g_assert_true (g_str_has_suffix (ballast_trial_get_source_folder (trial), "/db/src"));

  /* Another profile among the sources is itself. */
  fixture_write_rank ("db/src/profile.0.0.0", "TIME", 8, "");
  fixture_assert_opens ("db/src", 1, 8, NULL);

  g_free (testing_write_gzip ("copy/run.xml.gz", g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text)));
  fixture_assert_opens ("copy/run.xml.gz", 0, 5, "lacks its copy of 1 source file: a.c");
}

static void
test_the_source_notice_is_known_by_its_files (void)
{
  g_autoptr (GString) tree = g_string_new ("<PF n='libc' f='/usr/src/open.c'>" COST (1, 5) "</PF>");

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (tree, "<PF n='f%u' f='./src/my code/part, %02u.c'>" COST (1, 5) "</PF>", i, i);

  g_autoptr (BallastTrial) trial = hpc_open_experiment (RAW, tree->str);
  const char *const *notices = ballast_trial_get_notices (trial);

  g_assert_cmpuint (g_strv_length ((GStrv) notices), ==, 1);
  g_assert_true (g_str_has_suffix (notices[0], "…"));
  g_assert_true (ballast_is_source_notice (trial, notices[0]));
  g_assert_true (ballast_is_source_notice (trial, "Il manque 1 fichier source : part, 29.c"));
  g_assert_false (ballast_is_source_notice (trial, "The database lacks its copy of 1 source file: open.c"));
  g_assert_false (ballast_is_source_notice (trial, "These are left out: counterpart, 29.c"));
  g_assert_false (ballast_is_source_notice (trial, "The costs in part, 29.c are left out."));
}

static void
test_other_documents_are_refused_by_name (void)
{
  static const char *const cases[][2] = {
    { "<HPCVIEWER/>", "early HPCVIEWER format" },
    { "<HPCToolkitExperiment version='4.0'/>", "Version 4.0" },
    { "<HPCToolkitExperiment version='2.0'/>", "neither a call path profile nor a flat one" },
    { "<HPCToolkitExperiment>\n<Metric v='odd'/>", "Line 2: “odd” is no known kind" },
    { "<html/>", "not a profile" },
    { "", "experiment.xml: The file is empty." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fixture_write ("db/experiment.xml", cases[i][0]);
      fixture_assert_refused ("db", cases[i][1]);
    }
}

static void
test_unescaped_description_is_named (void)
{
  static const char *const cases[][2] = {
    { "B & S", "Line 4: hpcprof left a bare & in a metric’s description" },
    { "< 1/4 full", "Line 4: hpcprof left a bare < in" },
    { "a \"hit\"", "Line 4: hpcprof left a bare \" in" },
    { "B &amp; S &#38; T > 1", "Line 5: The XML is damaged" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *tables = g_strdup_printf ("\n<Metric i='0' n='T' md=\"%s\" em=\"0\"/>\n</odd>", cases[i][0]);

      hpc_write_experiment (tables, "");
      fixture_assert_refused ("db", cases[i][1]);
    }
}

static void
write_with_dtd (const char *declarations, const char *scopes)
{
  g_autofree char *text =
      g_strdup_printf ("\xef\xbb\xbf\r\n<!DOCTYPE HPCToolkitExperiment [%s]><HPCToolkitExperiment>" RAW
                       "<CallPathProfileData>%s</CallPathProfileData></HPCToolkitExperiment>",
                       declarations, scopes);

  fixture_write ("db/experiment.xml", text);
}

static void
test_dtd_has_no_effect (void)
{
  g_autofree char *other = testing_write_file ("other.xml", "<PF n='other'/>", -1);
  g_autofree char *external = g_strdup_printf ("<!ENTITY x SYSTEM 'file://%s'>", other);
  g_autoptr (GString) bomb = g_string_new ("<!ENTITY e0 'boom'>");

  write_with_dtd ("<!-- it's ]> --><!ATTLIST Metric v CDATA 'final'>", "<PF n='main'>" COST (1, 5) "</PF>");
  fixture_assert_opens ("db", 0, 5, NULL);

  write_with_dtd (external, "&x;");
  fixture_assert_refused ("db", "'x' not defined");

  for (guint i = 1; i <= 60; i++)
    g_string_append_printf (bomb, "<!ENTITY e%u '&e%u;&e%u;'>", i, i - 1, i - 1);
  write_with_dtd (bomb->str, "<PF n='&e60;'/>");
  fixture_assert_refused ("db", "'e60' not defined");
}

static void
test_first_fault_of_a_long_file_is_told (void)
{
  g_autoptr (GString) tables = g_string_new (RAW RAW);
  g_autofree char *name = g_strnfill (200000, 'x');
  g_autofree char *scopes = g_strdup_printf ("<PF n='%s'>" COST (1, 5) "</PF>", name);

  hpc_write_experiment (RAW, scopes);
  fixture_assert_opens ("db", 0, 5, NULL);

  for (guint i = 0; i < 100000; i++)
    g_string_append (tables, "<File i='1' n='a'/>");
  hpc_write_experiment (tables->str, "</damaged>");
  fixture_assert_refused ("db", "Two metrics have the id 0");
}

static void
test_lost_scopes_are_noticed (void)
{
  hpc_write_experiment (HPC_SUM ("T", 0, 1), "<M n='0' v='9'/><PF n='main'>" BOTH (5, 5) "</PF>");
  fixture_assert_opens ("db", 0, 9, "do not add up to the total of T");
  hpc_write_experiment (RAW, "");
  fixture_assert_opens ("db", 0, 0, "holds no procedures");
}

static void
test_empty_tree_is_not_called_flat (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (RAW, "");
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, &error));
  g_assert_nonnull (strstr (error->message, "holds no procedures"));
}

static void
test_sample (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("hpctoolkit-solver");
  BallastMeasure slow_rank = { 0, BALLAST_STATISTIC_THREAD, 5 };

  fixture_assert_notice (trial, NULL);
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 8);
  g_assert_cmpfloat_with_epsilon (
      testing_flat_value (trial, "smooth._omp_fn.0", BALLAST_QUANTITY_INCLUSIVE, &slow_rank), 9, 1e-9);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/hpc-xml/recursion-five-deep", test_recursion_five_deep);
  g_test_add_func ("/hpc-xml/inlined-and-real-frames-are-one-procedure",
                   test_inlined_and_real_frames_are_one_procedure);
  g_test_add_func ("/hpc-xml/lines-of-another-file-count-once", test_lines_of_another_file_count_once);
  g_test_add_func ("/hpc-xml/inlined-frame-without-a-site-counts-once", test_inlined_frame_without_a_site_counts_once);
  g_test_add_func ("/hpc-xml/statements-of-one-line-are-one-row", test_statements_of_one_line_are_one_row);
  g_test_add_func ("/hpc-xml/placeholder-with-a-cost-stays-in-flat", test_placeholder_with_a_cost_stays_in_flat);
  g_test_add_func ("/hpc-xml/flat-profile", test_flat_profile);
  g_test_add_func ("/hpc-xml/tree-100000-deep", test_tree_100000_deep);
  g_test_add_func ("/hpc-xml/names", test_names);
  g_test_add_func ("/hpc-xml/any-bytes-in-names", test_any_bytes_in_names);
  g_test_add_func ("/hpc-xml/files-as-people-save-them", test_files_as_people_save_them);
  g_test_add_func ("/hpc-xml/long-path-is-not-repeated", test_long_path_is_not_repeated);
  g_test_add_func ("/hpc-xml/long-name-is-not-repeated", test_long_name_is_not_repeated);
  g_test_add_func ("/hpc-xml/many-metrics-times-many-scopes", test_many_metrics_times_many_scopes);
  g_test_add_func ("/hpc-xml/found-from-anything-within", test_found_from_anything_within);
  g_test_add_func ("/hpc-xml/other-documents-are-refused-by-name", test_other_documents_are_refused_by_name);
  g_test_add_func ("/hpc-xml/unescaped-description-is-named", test_unescaped_description_is_named);
  g_test_add_func ("/hpc-xml/dtd-has-no-effect", test_dtd_has_no_effect);
  g_test_add_func ("/hpc-xml/first-fault-of-a-long-file-is-told", test_first_fault_of_a_long_file_is_told);
  g_test_add_func ("/hpc-xml/lost-scopes-are-noticed", test_lost_scopes_are_noticed);
  g_test_add_func ("/hpc-xml/source-notice-is-known-by-its-files", test_the_source_notice_is_known_by_its_files);
  g_test_add_func ("/hpc-xml/sample", test_sample);

  g_test_add_func ("/hpc-xml/empty-tree-is-not-called-flat", test_empty_tree_is_not_called_flat);
  return g_test_run ();
}
