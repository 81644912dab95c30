#include "formats/fixtures.h"

#define SEED 6
#define EPOCH G_GUINT64_CONSTANT (1798739015000000)

#define HEADER "99 dynamic_trace_events\n# FunctionId Group Tag \"Name Type\" Parameters\n"
#define TIMER(id, name) #id " TAU_USER 0 \"" name " \" EntryExit\n"
#define EVENT(id, tag, name) #id " TAUEVENT " #tag " \"" name "\" TriggerValue\n"
#define USUAL HEADER TIMER (1, "main") TIMER (2, "f") TIMER (3, "g")

/* Records are `EVENT PARAMETER MICROSECONDS [NODE THREAD]`, each with a semicolon after it. */
#define BEGIN "60000 3 0; 60005 1798739015 0;"
#define END "60003 0 0;"
#define SIMPLE BEGIN "1 1 0; 2 1 2; 2 -1 5; 1 -1 10;" END

typedef struct
{
  guint size;
  gboolean is_big_endian;
} Layout;

static void
put (GByteArray *bytes, guint64 value, guint size, Layout layout)
{
  for (guint i = 0; i < size; i++)
    g_byte_array_append (bytes, &(guint8){ value >> 8 * (layout.is_big_endian ? size - 1 - i : i) }, 1);
}

static GByteArray *
encode (const char *text, guint node, Layout layout)
{
  g_auto (GStrv) records = g_strsplit (text, ";", -1);
  GByteArray *bytes = g_byte_array_new ();

  for (guint i = 0; records[i + 1] != NULL; i++)
    {
      gint64 fields[] = { 0, 0, 0, node, 0 };
      char *at = records[i];

      for (guint j = 0; *at != '\0'; j++)
        fields[j] = g_ascii_strtoll (at, &at, 0);
      put (bytes, fields[0], layout.size == 32 ? 8 : 4, layout);
      put (bytes, fields[3], 2, layout);
      put (bytes, fields[4], 2, layout);
      put (bytes, 0, layout.size == 32 ? 4 : 0, layout);
      put (bytes, fields[1], 8, layout);
      put (bytes, EPOCH + fields[2], 8, layout);
    }
  return bytes;
}

static void
write_records (const char *name, const char *text, guint node, Layout layout)
{
  g_autoptr (GByteArray) bytes = encode (text, node, layout);

  g_free (testing_write_file (name, bytes->data, bytes->len));
}

/* @definitions is nullable. */
static void
write_rank (const char *folder, guint rank, const char *definitions, const char *records)
{
  g_autofree char *edf = g_strdup_printf ("%s/events.%u.edf", folder, rank);
  g_autofree char *trc = g_strdup_printf ("%s/tautrace.%u.0.0.trc", folder, rank);

  if (definitions != NULL)
    fixture_write (edf, definitions);
  write_records (trc, records, rank, (Layout){ 24 });
}

static void
assert_tree (const char *name, const char *expected, const char *notice)
{
  g_autoptr (BallastTrial) trial = fixture_open (name);

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, expected);
  fixture_assert_notice (trial, notice);
}

static double
count_fitted_calls (BallastTrial *trial)
{
  double n_calls = 0;
  BallastSignature signature;

  for (guint i = 0; i < ballast_trial_get_n_signatures (trial); i++)
    {
      ballast_trial_get_signature (trial, i, &signature);
      n_calls += signature.n_calls;
    }
  return n_calls;
}

static void
test_samples_equal_their_snapshots (gconstpointer sample)
{
  g_autofree char *name = g_strconcat (sample, "/trace", NULL);
  g_autoptr (BallastTrial) trace = testing_open_sample (name);
  g_autoptr (BallastTrial) snapshots = testing_open_sample (sample);

  g_assert_cmpstr (ballast_trial_get_format (snapshots), ==, "tau-snapshot");
  fixture_assert_notice (trace, NULL);
  g_assert_cmpstr (ballast_trial_lookup_metadata (trace, "Hostname", 2), ==, "node01");
  g_assert_cmpuint (ballast_trial_get_n_events (trace), ==, 1);
  g_assert_cmpuint (ballast_trial_get_n_symbols (trace), ==, ballast_trial_get_n_symbols (snapshots));
  g_assert_cmpfloat (count_fitted_calls (trace), ==, count_fitted_calls (snapshots));
  for (guint symbol = 0; symbol < ballast_trial_get_n_symbols (snapshots); symbol++)
    for (guint thread = 0; thread < 4; thread++)
      for (guint quantity = 0; quantity <= BALLAST_QUANTITY_CHILD_CALLS; quantity++)
        {
          const char *timer = ballast_trial_get_symbol_name (snapshots, symbol);
          BallastMeasure measure = { 0, BALLAST_STATISTIC_THREAD, thread };

          g_assert_cmpfloat (testing_flat_value (trace, timer, quantity, &measure), ==,
                             testing_flat_value (snapshots, timer, quantity, &measure));
        }
}

/* Enters and leaves three timers at random. Each spends a while of its own before it ends. */
static void
draw_calls (GRand *random, GString *records, GString *stacks)
{
  static const char *const names[] = { "main", "f", "g" };
  const char *stack[6] = { NULL };
  int timers[5] = { 0 };
  guint depth = 0;

  for (int step = 0, now = 0; step < 40 || depth > 0; step++)
    if (step < 40 && depth < G_N_ELEMENTS (timers) && (depth == 0 || g_rand_boolean (random)))
      {
        timers[depth] = g_rand_int_range (random, 0, G_N_ELEMENTS (names));
        stack[depth] = names[timers[depth]];
        g_string_append_printf (records, "%d 1 %d;", timers[depth++] + 1, now);
      }
    else
      {
        g_autofree char *path = g_strjoinv (";", (GStrv) stack);
        int own = g_rand_int_range (random, 1, 10000);

        now += own;
        stack[--depth] = NULL;
        g_string_append_printf (stacks, "%s %d\n", path, own);
        g_string_append_printf (records, "%d -1 %d;", timers[depth] + 1, now);
      }
}

static void
test_recursion_as_in_profiles (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (guint run = 0; run < 20; run++)
    {
      g_autoptr (GString) stacks = g_string_new (NULL);

      for (guint rank = 0; rank < 3; rank++)
        {
          g_autoptr (GString) records = g_string_new (BEGIN);

          g_string_append (stacks, rank > 0 ? "--\n" : "");
          draw_calls (random, records, stacks);
          write_rank ("run", rank, USUAL, g_string_append (records, END)->str);
        }

      g_autoptr (BallastTrial) trace = fixture_open ("run");
      g_autoptr (BallastTrial) profile = testing_trial_from_stacks (stacks->str, 0);

      for (guint view = 0; view <= BALLAST_VIEW_FLAT; view++)
        for (guint statistic = 0; statistic <= BALLAST_STATISTIC_MAX; statistic += BALLAST_STATISTIC_MAX)
          {
            g_autofree char *actual = testing_dump_view (trace, view, &(BallastMeasure){ 0, statistic }, 5);
            g_autofree char *expected = testing_dump_view (profile, view, &(BallastMeasure){ 0, statistic }, 5);

            g_assert_cmpstr (actual, ==, expected);
          }
    }
}

/* A long record of node 3 begins as a short one does. */
static void
test_layouts (void)
{
  for (guint node = 0; node < 4; node++)
    write_rank ("run", node, USUAL, SIMPLE);
  for (guint i = 0; i < 4; i++)
    {
      write_records ("run/tautrace.3.0.0.trc", SIMPLE, 3, (Layout){ i < 2 ? 24 : 32, (gboolean) (i % 2) });
      assert_tree ("run", "main 40 28\n  f 12 12\n", NULL);
    }
}

static void
test_records_across_blocks (void)
{
  g_autoptr (GString) text = g_string_new (BEGIN);

  for (guint i = 0; i < 30000; i++)
    g_string_append_printf (text, "2 1 %u; 2 -1 %u;", 3 * i, 3 * i + 2);

  g_autoptr (GByteArray) bytes = encode (g_string_append (text, END)->str, 0, (Layout){ 24 });

  g_free (testing_write_gzip ("run/TAUTRACE.0.0.0.TRC.gz", bytes->data, bytes->len));
  g_free (testing_write_gzip ("run/Events.0.edf.gz", USUAL, -1));
  assert_tree ("run", "f 60000 60000\n", NULL);
}

/* A merge renumbers even the tracer's own events. */
#define MERGED_DEFINITIONS                                                                                             \
  USUAL "7 TRACER 0 \"EV_INIT\" none\n8 TRACER 0 \"FLUSH\" EntryExit\n9 TRACER 0 \"FLUSH_CLOSE\" none\n"
#define MERGED                                                                                                         \
  "7 3 0 1 0; 1 1 0 1 0; 7 3 1 0 0; 1 1 1 0 0; 7 3 1 0 1; 2 1 1 0 1; 2 1 2 1 0; 8 1 2 1 0; 8 -1 3 1 0; 2 -1 4 0 1;"    \
  "2 -1 6 1 0; 1 -1 7 0 0; 1 -1 9 1 0; 9 0 9 0 0; 9 0 9 0 1; 9 0 9 1 0;"

static void
test_merged (void)
{
  static const char *const ways_in[] = { "run", "run/tau.edf", "run/app.trc", "run/job.log" };

  fixture_write ("run/tau.edf", MERGED_DEFINITIONS);
  fixture_write ("run/job.log", "done\n");
  write_records ("run/app.trc", MERGED, 0, (Layout){ 24, TRUE });
  for (guint i = 0; i < G_N_ELEMENTS (ways_in); i++)
    assert_tree (ways_in[i], "main 15 11\n  f 4 4\nf 3 3\n", NULL);

  /* Beside the files that it was made from, it opens only by name. */
  write_rank ("run", 0, USUAL, SIMPLE);
  fixture_assert_opens ("run", 1, 10, NULL);
  fixture_assert_opens ("run/events.0.edf", 1, 10, NULL);

  g_autoptr (BallastTrial) merged = fixture_open ("run/tau.edf");

  g_assert_cmpuint (ballast_trial_get_n_threads (merged), ==, 3);
  g_assert_true (g_str_has_suffix (ballast_trial_get_path (merged), "app.trc"));

  fixture_write ("run/tau.edf", USUAL);
  fixture_assert_refused ("run/app.trc", "tau.edf are not this trace’s");
}

static void
test_ids_belong_to_nodes (void)
{
  write_rank ("run", 0, USUAL, SIMPLE);
  write_rank ("run", 1,
              "\xef\xbb\xbf"
              "2 dynamic_trace_events\r\n\r\n2 \"A B\" 0 \"main \" EntryExit\r" TIMER (1, "f")
                  TIMER (3, "say \"hi\"\non two lines"),
              BEGIN "2 1 0; 1 1 2; 1 -1 5; 3 1 5; 3 -1 6; 2 -1 10;" END);

  g_autoptr (BallastTrial) trial = fixture_open ("run");

  g_assert_cmpuint (ballast_trial_get_n_symbols (trial), ==, 3);
  g_assert_cmpfloat (fixture_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 13);
}

static void
test_counters (void)
{
  write_rank ("run", 0, USUAL EVENT (4, 1, "PAPI_FP_OPS") EVENT (5, 1, "total bytes"),
              BEGIN "1 1 0; 4 100 0; 5 0 0; 5 7 0; 5 0 0; 2 1 2; 60001 1 2; 60001 -1 4; 4 110 2; 2 -1 5; 4 150 5;"
                    "1 -1 10; 4 200 10;" END);

  g_autoptr (BallastTrial) trial = fixture_open ("run");
  g_autofree char *rows = testing_dump_view (trial, BALLAST_VIEW_TOP_DOWN, &(BallastMeasure){ 1 }, 9);

  fixture_assert_notice (trial, NULL);
  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 2);
  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 10 7\n  f 3 3\n");
  g_assert_cmpstr (rows, ==, "main 100 60\n  f 40 40\n");
  g_assert_cmpuint (ballast_trial_get_n_signatures (trial), ==, 4);
  g_assert_cmpfloat (fixture_event (trial, "total bytes").mean, ==, 7);
}

static void
test_time_as_a_counter (void)
{
  write_rank ("run", 0, USUAL EVENT (4, 1, "TIME"), BEGIN "1 1 0; 4 1000000 0; 1 -1 77; 4 3000000 77;" END);

  g_autoptr (BallastTrial) trial = fixture_open ("run");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 2000000 2000000\n");
  g_assert_cmpfloat (ballast_trial_get_duration (trial), ==, 2);
}

static void
test_events_and_messages (void)
{
  write_rank ("run", 0,
              USUAL EVENT (4, 0, "size") EVENT (5, 0, "Hostname | a | b")
                  EVENT (6, 0, "Message size sent to all nodes"),
              BEGIN "1 1 0; 4 0 1; 60001 1 1; 60001 -1 1; 4 6 1; 4 0 1; 4 0 2; 4 0 2; 4 0 2; 4 9 3;"
                    "60007 0x0100000102070010 4; 6 0 5; 6 0x4000020 5; 6 0 5; 60007 0x01000020 5; 60008 0x01000020 6;"
                    "1 -1 10; 5 0 10; 5 1 10; 5 0 10;" END);

  g_autoptr (BallastTrial) trial = fixture_open ("run");

  g_assert_cmpfloat (fixture_event (trial, "size").count, ==, 3);
  g_assert_cmpfloat (fixture_event (trial, "size").mean, ==, 5);
  g_assert_cmpfloat (fixture_event (trial, "Message size sent to node 258").mean, ==, 0x10010);
  g_assert_cmpfloat (fixture_event (trial, "Message size sent to node 1").mean, ==, 0x4000020);
  g_assert_true (ballast_trial_has_messages (trial));
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Hostname", 0), ==, "a | b");

  write_rank ("run", 0, USUAL EVENT (4, 0, "Message size sent to node 1"),
              BEGIN "1 1 0; 4 0 1; 4 32 1; 4 0 1; 60007 0x01000020 1; 1 -1 10;" END);

  g_autoptr (BallastTrial) with_matrix = fixture_open ("run");

  g_assert_cmpfloat (fixture_event (with_matrix, "Message size sent to node 1").count, ==, 1);
}

static void
test_flaws (void)
{
  static const char *const cases[][3] = {
    { BEGIN "1 1 0; 2 1 2; 2 -1 5; 2 1 6; 60001 1 8;", "main 8 3\n  f 5 5\n", "ends while timers run" },
    { BEGIN "1 1 0; 1 -1 4;", "main 4 4\n", "no closing record" },
    { BEGIN "1 1 0; 2 -1 2; 1 -1 4;" END, "main 4 4\n", "timers that are not running" },
    { BEGIN "1 1 0; 2 1 1; 1 -1 4;" END, "main 4 1\n  f 3 3\n", "before those inside them" },
    { BEGIN "1 1 0; 9 1 1; 9 -1 2; 1 -1 4;" END, "main 4 4\n", "such as 9 in tautrace.0.0.0.trc" },
    { BEGIN "1 1 9000; 2 1 0; 2 -1 3; 1 -1 4;" END, "main 4 1\n  f 3 3\n", "went back" },
    { BEGIN "1 1 0; 1 -1 4;" END "60005 1798739075 4;", "main 4 4\n", "not the wall clock’s" },
    { BEGIN "1 1 0; 60007 0x20 1 5 0; 1 -1 4;" END, "main 4 4\n", "one-sided" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      write_rank ("run", 0, USUAL, cases[i][0]);
      assert_tree ("run", cases[i][1], cases[i][2]);
    }

  /* Of a killed run's three calls, one has ended. */
  write_rank ("run", 0, USUAL, cases[0][0]);

  g_autoptr (BallastTrial) killed = fixture_open ("run");

  g_assert_cmpfloat (count_fitted_calls (killed), ==, 1);
}

static void
test_missing_files (void)
{
  write_rank ("run", 1, NULL, SIMPLE);
  fixture_assert_refused ("run", "events.1.edf, which says what its records mean, is not");
  write_rank ("run", 0, USUAL, SIMPLE);
  fixture_assert_opens ("run", 1, 10, "events.1.edf");
  fixture_write ("run/events.1.edf", USUAL "4 TAU_USER 0 \"cut\n" TIMER (5, "h"));
  fixture_assert_opens ("run", 1, 10, "events.1.edf: Line 6");
  fixture_write ("run/tautrace.1.0.0.trc", "");
  fixture_assert_opens ("run/tautrace.1.0.0.trc", 1, 10, "tautrace.1.0.0.trc: The file is empty");

  fixture_write ("bare/events.0.edf", USUAL);
  fixture_assert_refused ("bare", "records are in .trc files");
  fixture_assert_refused ("bare/events.0.edf", "no .trc file");
}

static void
assert_found (const char *name, const char *expected)
{
  g_autofree char *path = testing_scratch_path (name);
  g_autoptr (GPtrArray) found = ballast_find_profiles ((const char *[]){ path, NULL }, BALLAST_NONE, 0, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    {
      g_autoptr (BallastTrial) trial = testing_open (ballast_found_get_path (found->pdata[i]));
      g_autoptr (BallastTrial) again = testing_open (ballast_trial_get_path (trial));

      g_assert_cmpstr (ballast_trial_get_format_title (again), ==, ballast_found_get_format_title (found->pdata[i]));
      g_string_append_printf (text, "%s ", ballast_trial_get_format (trial));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_beside_profiles (void)
{
  write_rank ("alone/trace", 0, USUAL, SIMPLE);
  fixture_assert_opens ("alone", 1, 10, NULL);
  assert_found ("alone", "tau-trace ");

  write_rank ("text", 0, USUAL, SIMPLE);
  fixture_write_rank ("text/profile.0.0.0", "TIME", 7, "");
  fixture_assert_opens ("text", 1, 7, "Open “tautrace.0.0.0.trc”");
  fixture_assert_opens ("text/events.0.edf", 1, 10, NULL);
  assert_found ("text", "tau-text tau-trace ");
  assert_found ("text/events.0.edf", "tau-trace ");

  write_rank ("packed", 0, USUAL, SIMPLE);
  fixture_copy_sample ("packed/run.ppk", "align-static.ppk", -1);
  assert_found ("packed", "ppk tau-trace ");

  write_rank ("apart/trace", 0, USUAL, SIMPLE);
  fixture_write_rank ("apart/profiles/profile.0.0.0", "TIME", 7, "");
  fixture_assert_opens ("apart", 1, 7, "Open “trace”");
  fixture_assert_opens ("apart/profiles", 1, 7, NULL);

  write_rank ("two/a", 0, USUAL, SIMPLE);
  write_rank ("two/b", 0, USUAL, SIMPLE);
  fixture_assert_refused ("two", "Open one of them: a/, b/");
}

/* One timer that calls itself. The calls end only if @are_ended. */
static void
write_recursion (guint depth, gboolean are_ended)
{
  g_autoptr (GByteArray) bytes = encode (BEGIN, 0, (Layout){ 24 });
  g_autoptr (GByteArray) entry = encode ("2 1 0;", 0, (Layout){ 24 });
  g_autoptr (GByteArray) leaving = encode ("2 -1 7;", 0, (Layout){ 24 });

  for (guint i = 0; i < depth * (1 + are_ended); i++)
    g_byte_array_append (bytes, (i < depth ? entry : leaving)->data, entry->len);
  g_free (testing_write_file ("run/tautrace.0.0.0.trc", bytes->data, bytes->len));
  fixture_write ("run/events.0.edf", USUAL);
}

static void
test_deep_calls (void)
{
  if (!testing_under_memory_cap (400))
    return;

  write_recursion (100000, TRUE);
  g_autoptr (BallastTrial) trial = fixture_open ("run");

  testing_assert_view (trial, BALLAST_VIEW_FLAT, "f 7 7\n");
  g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==, 100000);

  write_recursion (200001, FALSE);
  fixture_assert_refused ("run", "nested past the limit of 200000 levels");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_data_func ("/tau-trace/samples/drift-a", "drift-a", test_samples_equal_their_snapshots);
  g_test_add_data_func ("/tau-trace/samples/drift-b", "drift-b", test_samples_equal_their_snapshots);
  g_test_add_data_func ("/tau-trace/samples/steady", "steady", test_samples_equal_their_snapshots);
  g_test_add_func ("/tau-trace/recursion-as-in-profiles", test_recursion_as_in_profiles);
  g_test_add_func ("/tau-trace/layouts", test_layouts);
  g_test_add_func ("/tau-trace/records-across-blocks", test_records_across_blocks);
  g_test_add_func ("/tau-trace/merged", test_merged);
  g_test_add_func ("/tau-trace/ids-belong-to-nodes", test_ids_belong_to_nodes);
  g_test_add_func ("/tau-trace/counters", test_counters);
  g_test_add_func ("/tau-trace/time-as-a-counter", test_time_as_a_counter);
  g_test_add_func ("/tau-trace/events-and-messages", test_events_and_messages);
  g_test_add_func ("/tau-trace/flaws", test_flaws);
  g_test_add_func ("/tau-trace/missing-files", test_missing_files);
  g_test_add_func ("/tau-trace/beside-profiles", test_beside_profiles);
  g_test_add_func ("/tau-trace/deep-calls", test_deep_calls);
  return g_test_run ();
}
