#include "support/testing.h"

#include "formats/ballast-input-private.h"

#include <math.h>

/* Each letter of @layout takes one argument: i an int, d a double, s a string. */
static void
put (GByteArray *bytes, const char *layout, ...)
{
  va_list arguments;

  va_start (arguments, layout);
  for (; *layout != '\0'; layout++)
    if (*layout == 'i')
      {
        int value = va_arg (arguments, int);
        gint32 number = GINT32_TO_BE (value);

        g_byte_array_append (bytes, (guint8 *) &number, sizeof number);
      }
    else if (*layout == 'd')
      {
        double value = va_arg (arguments, double);
        guint64 bits;

        memcpy (&bits, &value, sizeof bits);
        bits = GUINT64_TO_BE (bits);
        g_byte_array_append (bytes, (guint8 *) &bits, sizeof bits);
      }
    else if (*layout == 's')
      {
        const char *text = va_arg (arguments, const char *);
        guint16 length = GUINT16_TO_BE (strlen (text));

        g_byte_array_append (g_byte_array_append (bytes, (guint8 *) &length, sizeof length), (guint8 *) text,
                             strlen (text));
      }
  va_end (arguments);
}

static GByteArray *
start_profile (int version, int oldest_reader)
{
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), (const guint8 *) "\0P\0P\0K", 6);
  g_autoptr (GByteArray) header = g_byte_array_new ();

  if (version >= 2)
    put (header, "ii iss i iii iss", 4, 0, 1, "OS", "Linux", 1, 7, 0, 0, 1, "Hostname", "far");
  if (version != 2)
    put (header, "i", 12345);
  put (bytes, "iii", version, oldest_reader, header->len);
  return g_byte_array_append (bytes, header->data, header->len);
}

/* Ranks 7 and 2, and one of ParaProf's statistics between them. */
static GByteArray *
make_profile (int version, const char *second_metric, const char *callee)
{
  GByteArray *bytes = start_profile (version, 1);
  g_autofree char *path = g_strconcat ("main => ", callee, NULL);

  put (bytes, "iss iss", 2, "TIME", second_metric, 2, "TAU_USER", "MPI");
  put (bytes, "i sii siii si is", 3, "main", 1, 0, callee, 2, 0, 1, path, 0, 1, "Bytes");
  put (bytes, "i iii i", 3, 7, 0, 0, 3);
  put (bytes, "idddddd", 0, 1., 2., 3., 10., 30., 100.);
  put (bytes, "idddddd", 1, 2., 0., 7., 7., 70., 70.);
  put (bytes, "idddddd", 2, 2., 0., 7., 7., 70., 70.);
  put (bytes, "i iidddd", 1, 0, 2, 4., 8., 6., 80.);
  put (bytes, "iii i idddddd i", -1, -1, -1, 1, 0, 1., 0., 999., 999., 999., 999., 0);
  put (bytes, "iii i idddddd i", 2, 0, 0, 1, 0, 1., 0., 5., 5., 50., 50., 0);
  return bytes;
}

static BallastTrial *
open_bytes (GByteArray *bytes, gboolean is_gzipped)
{
  g_autofree char *path = (is_gzipped ? testing_write_gzip : testing_write_file) ("run.ppk", bytes->data, bytes->len);

  return testing_open (path);
}

static void
assert_bytes_refused (const void *data, gsize length, const char *words)
{
  g_autofree char *path = testing_write_file ("bad.ppk", data, (gssize) length);

  testing_assert_refused (path, words);
}

static void
test_every_version_plain_or_gzipped (void)
{
  for (int variant = 2; variant < 8; variant++)
    {
      int version = variant / 2;
      g_autoptr (GByteArray) bytes = make_profile (version, "PAPI_FP_INS", "send");
      g_autoptr (BallastTrial) trial = open_bytes (bytes, variant % 2);
      BallastMeasure counter_on_last = { 1, BALLAST_STATISTIC_THREAD, 1 };
      BallastEventValues event;

      g_assert_cmpstr (ballast_trial_get_format (trial), ==, "ppk");
      g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 2);
      testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 15 8\n  send 7 7\n");
      g_assert_cmpfloat (testing_flat_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, &counter_on_last), ==, 30);
      g_assert_cmpfloat (testing_flat_value (trial, "main", BALLAST_QUANTITY_CHILD_CALLS, NULL), ==, 2);
      g_assert_cmpstr (ballast_trial_get_symbol_groups (trial, ballast_trial_find_procedure (trial, "send", NULL)), ==,
                       "TAU_USER|MPI");
      g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "OS", 0), ==, version > 1 ? "Linux" : NULL);
      g_assert_cmpstr (ballast_trial_get_thread_host (trial, 1), ==, version > 1 ? "far" : NULL);

      g_assert_true (ballast_trial_get_event_values (trial, 0, 1, &event));
      g_assert_cmpfloat (event.min, ==, 4);
      g_assert_cmpfloat (event.max, ==, 8);
      g_assert_cmpfloat (event.stddev, ==, 2);
    }
}

static void
test_names_are_modified_utf8 (void)
{
  g_autoptr (GByteArray) bytes = make_profile (2, "CYCLES", "é\xed\xa0\xbd\xed\xb8\x80\xc0\x80\xffz");
  g_autoptr (BallastTrial) trial = open_bytes (bytes, TRUE);

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 15 8\n  é😀��z 7 7\n");
}

static void
test_stored_ratio_is_never_summed (void)
{
  g_autoptr (GByteArray) bytes = make_profile (2, "(PAPI_FP_INS / TIME)", "send");
  g_autoptr (BallastTrial) trial = open_bytes (bytes, TRUE);

  g_assert_true (isnan (testing_flat_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ 1 })));
  g_assert_true (isnan (ballast_trial_get_total (trial, &(BallastMeasure){ 1, BALLAST_STATISTIC_MAX })));
  g_assert_cmpfloat (
      testing_flat_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ 1, BALLAST_STATISTIC_MAX }), ==,
      50);
}

static void
test_sample_equals_its_text_form (void)
{
  g_autoptr (BallastTrial) packed = testing_open_sample ("align-static.ppk");
  g_autoptr (BallastTrial) text = testing_open_sample ("align-static");
  g_autofree char *expected =
      testing_dump_view (text, BALLAST_VIEW_TOP_DOWN, &(BallastMeasure){ ballast_trial_get_default_metric (text) }, 0);

  g_assert_nonnull (strstr (expected, "inner_loop"));
  testing_assert_view (packed, BALLAST_VIEW_TOP_DOWN, expected);
}

static void
test_newer_version_is_refused (void)
{
  g_autoptr (GByteArray) bytes = start_profile (3, 3);

  assert_bytes_refused (bytes->data, bytes->len, "needs a reader of version 3");
}

static GBytes *
compress (const void *data, gsize length)
{
  g_autofree char *path = testing_write_gzip ("compressed", data, (gssize) length);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
test_cut_off_anywhere_is_refused (void)
{
  g_autoptr (GByteArray) bytes = make_profile (2, "CYCLES", "send");
  g_autoptr (GBytes) gzipped = compress (bytes->data, bytes->len);

  for (gsize length = 6; length < bytes->len; length++)
    assert_bytes_refused (bytes->data, length, "cut off");
  for (gsize length = 2; length < g_bytes_get_size (gzipped); length++)
    assert_bytes_refused (g_bytes_get_data (gzipped, NULL), length, "cut off");
}

static void
test_checksum_is_verified (void)
{
  g_autoptr (GByteArray) bytes = make_profile (2, "CYCLES", "send");
  g_autoptr (GByteArray) gzipped = g_bytes_unref_to_array (compress (bytes->data, bytes->len));

  gzipped->data[gzipped->len - 6] ^= 1;
  assert_bytes_refused (gzipped->data, gzipped->len, "checksum");
}

static void
test_counts_are_not_trusted (void)
{
  g_autoptr (GByteArray) huge = start_profile (1, 1);
  g_autoptr (GByteArray) past_limit = start_profile (1, 1);
  g_autoptr (GByteArray) negative = start_profile (1, 1);
  g_autoptr (GByteArray) bad_index = start_profile (1, 1);
  g_autoptr (GByteArray) twice = start_profile (1, 1);

  put (huge, "is i i", 1, "TIME", 0, 19999999);
  assert_bytes_refused (huge->data, huge->len, "In the list of timers");
  put (past_limit, "i", G_MAXINT32);
  assert_bytes_refused (past_limit->data, past_limit->len, "past the limit");
  put (negative, "is i", 1, "TIME", -5);
  assert_bytes_refused (negative->data, negative->len, "negative");
  put (bad_index, "is i isi i i iii i idddd", 1, "TIME", 0, 1, "f", 0, 0, 1, 0, 0, 0, 1, 1, 1., 1., 1., 1.);
  assert_bytes_refused (bad_index->data, bad_index->len, "number 1 in a list of 1");
  put (twice, "is i isi i i iiiii iiiii", 1, "TIME", 0, 1, "f", 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  assert_bytes_refused (twice->data, twice->len, "occurs twice");
}

/* Incompressible values make the file large enough for the second thread, and records span its blocks. */
static GByteArray *
make_large_profile (double *total)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  GByteArray *bytes = start_profile (2, 1);

  put (bytes, "is i isi i i", 1, "TIME", 0, 1, "f", 0, 0, 40000);
  for (int rank = 0; rank < 40000; rank++)
    {
      double cost = g_rand_int (rand);

      *total += cost;
      put (bytes, "iii i idddd i", rank, 0, 0, 1, 0, 1., g_rand_double (rand), cost, cost, 0);
    }
  return bytes;
}

static void
test_large_file_in_several_members (void)
{
  double total = 0;
  g_autoptr (GByteArray) bytes = make_large_profile (&total);
  g_autoptr (GByteArray) members = g_bytes_unref_to_array (compress (bytes->data, 100001));
  g_autoptr (GBytes) rest = compress (bytes->data + 100001, bytes->len - 100001);

  g_byte_array_append (members, g_bytes_get_data (rest, NULL), g_bytes_get_size (rest));
  g_byte_array_append (members, (const guint8 *) "\0\0\0", 3);

  g_autoptr (BallastTrial) trial = open_bytes (members, FALSE);

  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 40000);
  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0 }), ==, total);
  assert_bytes_refused (members->data, members->len * 2 / 3, "cut off");
}

static void
test_reading_reports_progress_and_stops (void)
{
  double total = 0;
  g_autoptr (GByteArray) bytes = make_large_profile (&total);
  g_autofree char *path = testing_write_gzip ("large.ppk", bytes->data, bytes->len);
  g_autoptr (BallastProgress) progress = ballast_progress_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (BallastInput) input = ballast_input_open (path, progress, cancellable, NULL);
  g_autoptr (GError) error = NULL;
  guint8 *data = NULL;
  gsize length = 0;

  g_assert_true (ballast_input_read (input, &data, &length, NULL));
  g_assert_cmpmem (data, length, bytes->data, length);
  g_assert_cmpfloat (ballast_progress_get_fraction (progress), >, 0);
  g_assert_cmpfloat (ballast_progress_get_fraction (progress), <, 1);

  g_cancellable_cancel (cancellable);
  g_assert_false (ballast_input_read (input, &data, &length, NULL));
  g_assert_null (ballast_trial_open (path, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* A few bytes can name a long group again, or add a row for each of many metrics. */
static void
test_small_file_cannot_ask_for_much (void)
{
  if (!testing_under_memory_cap (64))
    return;

  g_autoptr (GByteArray) groups = start_profile (1, 1);
  g_autoptr (GByteArray) timers = start_profile (1, 1);
  g_autofree char *long_name = g_strnfill (60000, 'g');

  put (groups, "is i s", 1, "TIME", 5000, long_name);
  for (guint i = 1; i < 5000; i++)
    put (groups, "s", "");
  put (groups, "i si", 1, "f", 5000);
  for (guint i = 0; i < 5000 + 2; i++)
    put (groups, "i", 0);
  assert_bytes_refused (groups->data, groups->len, "groups are past the limit");

  put (timers, "i", 4096);
  for (guint i = 0; i < 4096; i++)
    put (timers, "s", "M");
  put (timers, "i i", 0, 30000);
  assert_bytes_refused (timers->data, timers->len, "past the limit of 24414");
}

static void
test_lists_past_their_limits (void)
{
  static const struct
  {
    int n_metrics, n_groups, n_timers, n_events, n_threads;
    const char *words;
  } cases[] = {
    { 4097, .words = "past the limit of 4096" },
    { 1, 1000001, .words = "past the limit of 1000000" },
    { 1, 0, 20000001, .words = "past the limit of 20000000" },
    { 1, 0, 0, 20000001, .words = "past the limit of 20000000" },
    { 1, 0, 0, 0, 20000001, "past the limit of 20000000" },
    { 10, 0, 0, 0, 10000001, "past the limit of 10000000" },
  };

  if (!testing_under_memory_cap (16))
    return;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) bytes = start_profile (1, 1);

      put (bytes, "i", cases[i].n_metrics);
      for (int metric = 0; metric < cases[i].n_metrics; metric++)
        put (bytes, "s", "M");
      put (bytes, "iiii", cases[i].n_groups, cases[i].n_timers, cases[i].n_events, cases[i].n_threads);
      assert_bytes_refused (bytes->data, bytes->len, cases[i].words);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/ppk/every-version-plain-or-gzipped", test_every_version_plain_or_gzipped);
  g_test_add_func ("/ppk/names-are-modified-utf8", test_names_are_modified_utf8);
  g_test_add_func ("/ppk/stored-ratio-is-never-summed", test_stored_ratio_is_never_summed);
  g_test_add_func ("/ppk/sample-equals-its-text-form", test_sample_equals_its_text_form);
  g_test_add_func ("/ppk/newer-version-is-refused", test_newer_version_is_refused);
  g_test_add_func ("/ppk/cut-off-anywhere-is-refused", test_cut_off_anywhere_is_refused);
  g_test_add_func ("/ppk/checksum-is-verified", test_checksum_is_verified);
  g_test_add_func ("/ppk/counts-are-not-trusted", test_counts_are_not_trusted);
  g_test_add_func ("/ppk/large-file-in-several-members", test_large_file_in_several_members);
  g_test_add_func ("/ppk/reading-reports-progress-and-stops", test_reading_reports_progress_and_stops);
  g_test_add_func ("/ppk/small-file-cannot-ask-for-much", test_small_file_cannot_ask_for_much);
  g_test_add_func ("/ppk/lists-past-their-limits", test_lists_past_their_limits);
  return g_test_run ();
}
