#include "app/ballast-listing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-tasks.h"

enum
{
  MAX_LINES = 30000,
  MAX_BYTES = 1500000,
  MAX_LINE_BYTES = 1000,
};

typedef struct
{
  BallastListing *listing;
  BallastListing *previous;
} Job;

static void
listing_clear (gpointer data)
{
  BallastListing *self = data;

  g_object_unref (self->request.trial);
  g_free ((char *) self->request.name);
  g_clear_object (&self->file);
  g_clear_pointer (&self->text, g_ref_string_release);
  g_clear_object (&self->line_costs);
  g_array_unref (self->costs);
}

BallastListing *
ballast_listing_ref (BallastListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ballast_listing_unref (BallastListing *self)
{
  g_atomic_rc_box_release_full (self, listing_clear);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  ballast_listing_unref (job->listing);
  g_clear_pointer (&job->previous, ballast_listing_unref);
  g_free (job);
}

/* Where each line begins, and where one more would. */
static GArray *
index_lines (const char *text)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (guint));
  guint start = 0;

  while (text[start] != '\0')
    {
      guint length = strcspn (text + start, "\n");

      g_array_append_val (starts, start);
      start += length + (text[start + length] == '\n');
    }
  g_array_append_val (starts, start);
  return starts;
}

/* With its line feed. */
static guint
get_length (GArray *starts, guint line)
{
  return g_array_index (starts, guint, line) - g_array_index (starts, guint, line - 1);
}

/* Grows the part to both sides of the wanted line, for as long as there is room. */
static void
choose_part (BallastListing *self, GArray *starts)
{
  guint n_bytes = 0;

  self->first_line = self->last_line = CLAMP (self->request.line, 1, MAX (self->n_lines, 1));
  for (guint n_lines = 1; n_lines < MIN (self->n_lines, MAX_LINES) && n_bytes < MAX_BYTES; n_lines++)
    {
      gboolean grows_up = self->first_line > 1 && (n_lines % 2 == 0 || self->last_line == self->n_lines);
      guint length = get_length (starts, grows_up ? --self->first_line : ++self->last_line);

      n_bytes += MIN (length, MAX_LINE_BYTES);
    }
}

static void
take_part (BallastListing *self)
{
  const char *whole = ballast_source_file_get_text (self->file);
  g_autoptr (GArray) starts = index_lines (whole);
  g_autoptr (GString) text = g_string_new (NULL);

  self->n_lines = starts->len - 1;
  choose_part (self, starts);
  for (guint line = self->first_line; line <= MIN (self->last_line, self->n_lines); line++)
    {
      const char *start = whole + g_array_index (starts, guint, line - 1);
      gssize length = get_length (starts, line);

      length -= start[length - 1] == '\n';
      if (line > self->first_line)
        g_string_append_c (text, '\n');
      if (length <= MAX_LINE_BYTES)
        g_string_append_len (text, start, length);
      else
        {
          g_string_append_len (text, start, g_utf8_prev_char (start + MAX_LINE_BYTES + 1) - start);
          g_string_append (text, "…");
          self->has_cut_lines = TRUE;
        }
    }
  self->text = g_ref_string_new_len (text->str, (gssize) text->len);
}

static gboolean
holds_line (BallastListing *self, guint line)
{
  line = CLAMP (line, 1, MAX (self->n_lines, 1));
  return line >= self->first_line && line <= self->last_line;
}

static void
share_part (BallastListing *self, const BallastListing *other)
{
  self->n_lines = other->n_lines;
  self->text = g_ref_string_acquire (other->text);
  self->first_line = other->first_line;
  self->last_line = other->last_line;
  self->has_cut_lines = other->has_cut_lines;
}

static void
add_costs (BallastListing *self, GCancellable *cancellable)
{
  const BallastMeasure *measure = &self->request.measure;
  BallastMetric *metric = ballast_trial_get_metric (self->request.trial, measure->metric);
  guint n_lines = 0;
  const guint *lines = ballast_line_costs_get_lines (self->line_costs, &n_lines);

  self->last_measured_line = n_lines > 0 ? lines[n_lines - 1] : 0;
  for (guint i = 0; i < n_lines && lines[i] <= self->last_line && !g_cancellable_is_cancelled (cancellable); i++)
    {
      double value =
          lines[i] >= self->first_line ? ballast_line_costs_get_value (self->line_costs, lines[i], measure) : NAN;

      if (isnan (value))
        continue;

      BallastListingCost cost = { lines[i], ballast_format_value (metric, value, self->request.scale),
                                  ballast_line_costs_get_share (self->line_costs, lines[i], measure), value == 0 };

      self->widest_figure = MAX (self->widest_figure, (guint) g_utf8_strlen (cost.figure, -1));
      g_array_append_val (self->costs, cost);
    }
}

static void
load_in_thread (GTask *task, gpointer sources, gpointer data, GCancellable *cancellable)
{
  BallastListing *self = ((Job *) data)->listing;
  BallastListing *previous = ((Job *) data)->previous;
  GError *error = NULL;

  self->file = previous != NULL ? g_object_ref (previous->file)
                                : ballast_sources_load (sources, self->request.name, cancellable, &error);
  if (self->file == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (previous != NULL && holds_line (previous, self->request.line))
    share_part (self, previous);
  else
    take_part (self);

  self->line_costs = previous != NULL && previous->request.trial == self->request.trial
                         ? g_object_ref (previous->line_costs)
                         : ballast_line_costs_new (self->request.trial, self->request.name);
  add_costs (self, cancellable);
  g_task_return_pointer (task, ballast_listing_ref (self), (GDestroyNotify) ballast_listing_unref);
}

static void
clear_cost (gpointer cost)
{
  g_free (((BallastListingCost *) cost)->figure);
}

void
ballast_listing_load_async (BallastSources *sources, const BallastListingRequest *request, BallastListing *previous,
                            GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (sources, cancellable, callback, user_data);
  BallastListing *self = g_atomic_rc_box_new0 (BallastListing);
  Job *job = g_new0 (Job, 1);

  self->request = *request;
  self->request.trial = g_object_ref (request->trial);
  self->request.name = g_strdup (request->name);
  self->costs = g_array_new (FALSE, FALSE, sizeof (BallastListingCost));
  g_array_set_clear_func (self->costs, clear_cost);

  job->listing = self;
  if (previous != NULL && g_str_equal (previous->request.name, request->name))
    job->previous = ballast_listing_ref (previous);
  g_task_set_task_data (task, job, job_free);
  ballast_run_task (task, load_in_thread);
}

BallastListing *
ballast_listing_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
ballast_listing_answers (BallastListing *self, const BallastListingRequest *request)
{
  return self->request.trial == request->trial && g_str_equal (self->request.name, request->name) &&
         holds_line (self, request->line) && self->request.scale == request->scale &&
         ballast_measure_equal (&self->request.measure, &request->measure);
}

static int
compare_lines (const void *a, const void *b)
{
  guint first = ((const BallastListingCost *) a)->line;
  guint second = ((const BallastListingCost *) b)->line;

  return (first > second) - (first < second);
}

const BallastListingCost *
ballast_listing_get_cost (BallastListing *self, guint line)
{
  if (self->costs->len == 0)
    return NULL;
  return bsearch (&(BallastListingCost){ line }, self->costs->data, self->costs->len, sizeof (BallastListingCost),
                  compare_lines);
}

char *
ballast_listing_explain_cost (BallastListing *self, guint line)
{
  const BallastListingCost *cost = ballast_listing_get_cost (self, line);

  if (cost == NULL)
    return NULL;

  g_autofree char *text = ballast_line_costs_explain (self->line_costs, line, &self->request.measure);
  g_autofree char *share = ballast_format_share (cost->share);
  g_autofree char *heading = *share != '\0'
                                 /* Translators: a line's number, its cost, and a percentage. */
                                 ? g_strdup_printf (_ ("Line %1$u: %2$s, %3$s of the total"), line, cost->figure, share)
                                 : g_strdup_printf (_ ("Line %1$u: %2$s"), line, cost->figure);

  return g_strjoin ("\n", heading, text, NULL);
}
