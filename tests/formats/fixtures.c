#include "formats/fixtures.h"

void
fixture_write (const char *name, const char *text)
{
  g_free (testing_write_file (name, text, -1));
}

void
fixture_write_rank (const char *name, const char *metric, int cost, const char *attributes)
{
  g_autofree char *text = g_strdup_printf ("1 templated_functions_MULTI_%s\n"
                                           "# Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute>"
                                           "<name>Metric Name</name><value>%s</value></attribute>%s</metadata>\n"
                                           "\"main\" 1 0 %d %d 0 GROUP=\"TAU_USER\" \n"
                                           "0 aggregates\n",
                                           metric, metric, attributes, cost, cost);

  fixture_write (name, text);
}

GBytes *
fixture_read_sample (const char *sample)
{
  g_autofree char *path = testing_sample_path (sample);

  return testing_read_file (path);
}

void
fixture_copy_sample (const char *name, const char *sample, gssize length)
{
  g_autoptr (GBytes) content = fixture_read_sample (sample);

  g_free (testing_write_file (name, g_bytes_get_data (content, NULL),
                              length < 0 ? (gssize) g_bytes_get_size (content) : length));
}

BallastTrial *
fixture_open (const char *name)
{
  g_autofree char *path = testing_scratch_path (name);

  return testing_open (path);
}

void
fixture_assert_refused (const char *name, const char *words)
{
  g_autofree char *path = testing_scratch_path (name);

  testing_assert_refused (path, words);
}

BallastTrial *
fixture_try_open (const char *name)
{
  g_autofree char *path = testing_scratch_path (name);
  g_autoptr (GError) error = NULL;
  BallastTrial *trial = ballast_trial_open (path, NULL, NULL, &error);

  g_assert_true ((trial == NULL) == (error != NULL));
  if (error != NULL)
    g_assert_true (g_str_has_prefix (error->message, path) && g_utf8_validate (error->message, -1, NULL));
  return trial;
}

double
fixture_total (BallastTrial *trial, guint metric)
{
  return ballast_trial_get_total (trial, &(BallastMeasure){ metric, BALLAST_STATISTIC_SUM, 0 });
}

double
fixture_value (BallastTrial *trial, const char *name, BallastQuantity quantity, BallastStatistic statistic)
{
  return testing_flat_value (trial, name, quantity, &(BallastMeasure){ 0, statistic, 0 });
}

BallastEventValues
fixture_event (BallastTrial *trial, const char *name)
{
  BallastEventValues values = { 0 };

  for (guint i = 0; i < ballast_trial_get_n_events (trial); i++)
    if (g_str_equal (ballast_trial_get_event_name (trial, i), name))
      ballast_trial_get_event_values (trial, i, BALLAST_NONE, &values);
  g_assert_cmpfloat (values.count, >, 0);
  return values;
}

guint
fixture_count_notices (BallastTrial *trial)
{
  return g_strv_length ((char **) ballast_trial_get_notices (trial));
}

void
fixture_assert_notice (BallastTrial *trial, const char *words)
{
  g_autofree char *notices = g_strjoinv ("\n", (char **) ballast_trial_get_notices (trial));

  if (fixture_count_notices (trial) != (words != NULL) || (words != NULL && strstr (notices, words) == NULL))
    g_error ("Expected one notice with “%s”, but got: %s", words != NULL ? words : "(none)", notices);
}

void
fixture_assert_opens (const char *name, guint n_threads, double total, const char *notice)
{
  g_autoptr (BallastTrial) trial = fixture_open (name);

  fixture_assert_notice (trial, notice);
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, n_threads);
  g_assert_cmpfloat (fixture_total (trial, 0), ==, total);
}
