#include "app/ballast-formula-preview.h"

#include <glib/gi18n.h>

#include "app/ballast-style.h"
#include "app/ballast-worker.h"

enum
{
  N_PROCEDURES = 5,
  /* The titles, the total and the procedures; and the name and the two sides. */
  N_ROWS = N_PROCEDURES + 2,
  N_COLUMNS = 3,
};

struct _BallastFormulaPreview
{
  AdwBin parent_instance;

  GtkLabel *cells[N_ROWS][N_COLUMNS];
  BallastWorker *worker;
  /* The procedures are named once, whether or not there is a formula. */
  gboolean has_names;
};

G_DEFINE_FINAL_TYPE (BallastFormulaPreview, ballast_formula_preview, ADW_TYPE_BIN)

typedef struct
{
  BallastTrial *trial;
  BallastMeasure cost;
  BallastMeasure measure;
  BallastScale scale;
  char *texts[N_ROWS][N_COLUMNS];
} Previewing;

static char *
format_value (Previewing *job, double value)
{
  g_autofree char *text =
      ballast_format_value (ballast_trial_get_metric (job->trial, job->measure.metric), value, job->scale);

  return *text != '\0' ? g_steal_pointer (&text) : g_strdup ("–");
}

static void
run_previewing (gpointer data)
{
  Previewing *job = data;
  g_autoptr (BallastView) view = ballast_view_new_flat (job->trial, BALLAST_GROUPING_NONE);
  g_autoptr (GArray) rows =
      ballast_view_sort_children (view, BALLAST_ROOT_ROW, &job->cost, BALLAST_SORT_EXCLUSIVE, TRUE);
  gboolean has_values = job->measure.metric != BALLAST_NONE;

  job->texts[0][0] = ballast_trial_describe_measure (job->trial, has_values ? &job->measure : &job->cost);
  job->texts[1][0] = g_strdup (_ ("Total"));
  if (has_values)
    job->texts[1][1] = format_value (job, ballast_trial_get_total (job->trial, &job->measure));

  for (guint i = 0; i < MIN (rows->len, N_PROCEDURES); i++)
    {
      guint row = g_array_index (rows, guint, i);

      job->texts[2 + i][0] = g_strdup (ballast_view_get_name (view, row));
      for (guint side = BALLAST_QUANTITY_INCLUSIVE; has_values && side <= BALLAST_QUANTITY_EXCLUSIVE; side++)
        job->texts[2 + i][1 + side] = format_value (job, ballast_view_get_value (view, row, side, &job->measure));
    }
}

/* With %NULL for @job, clears them. */
static void
show_values (BallastFormulaPreview *self, const Previewing *job)
{
  for (guint row = 1; row < N_ROWS; row++)
    for (guint column = 1; column < N_COLUMNS; column++)
      gtk_label_set_text (self->cells[row][column],
                          job != NULL && job->texts[row][column] != NULL ? job->texts[row][column] : "");
}

static void
finish_previewing (gpointer owner, gpointer data)
{
  BallastFormulaPreview *self = owner;
  const Previewing *job = data;

  self->has_names = TRUE;
  for (guint row = 0; row < N_ROWS && job->texts[row][0] != NULL; row++)
    ballast_label_set_name (self->cells[row][0], job->texts[row][0]);
  show_values (self, job);
}

static void
previewing_free (gpointer data)
{
  Previewing *job = data;

  for (guint row = 0; row < N_ROWS; row++)
    for (guint column = 0; column < N_COLUMNS; column++)
      g_free (job->texts[row][column]);
  g_object_unref (job->trial);
  g_free (job);
}

void
ballast_formula_preview_show (BallastFormulaPreview *self, BallastTrialState *state, BallastTrial *trial, guint metric)
{
  if (metric == BALLAST_NONE && self->has_names)
    {
      ballast_worker_submit (self->worker, NULL);
      show_values (self, NULL);
      return;
    }

  BallastTrial *base = ballast_trial_state_get_base_trial (state);
  guint cost = ballast_trial_state_get_measure (state)->metric;
  Previewing *job = g_new0 (Previewing, 1);

  /* A ratio does not say what is costly. */
  if (cost >= ballast_trial_get_n_metrics (base) || !ballast_metric_adds_up (ballast_trial_get_metric (base, cost)))
    cost = ballast_trial_get_default_metric (base);

  job->trial = g_object_ref (trial);
  job->cost = ballast_trial_state_choose_measure (state, trial, cost);
  job->measure = metric != BALLAST_NONE ? ballast_trial_state_choose_measure (state, trial, metric)
                                        : (BallastMeasure){ BALLAST_NONE };
  job->scale = ballast_trial_state_get_scale (state);
  ballast_worker_submit (self->worker, job);
}

static void
ballast_formula_preview_dispose (GObject *object)
{
  g_clear_pointer (&BALLAST_FORMULA_PREVIEW (object)->worker, ballast_worker_free);

  G_OBJECT_CLASS (ballast_formula_preview_parent_class)->dispose (object);
}

static void
ballast_formula_preview_class_init (BallastFormulaPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ballast_formula_preview_dispose;
}

static void
ballast_formula_preview_init (BallastFormulaPreview *self)
{
  static const BallastJobKind previewing = { run_previewing, finish_previewing, previewing_free };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 3, NULL);

  self->worker = ballast_worker_new (&previewing, self);
  for (int row = 0; row < N_ROWS; row++)
    for (int column = 0; column < N_COLUMNS; column++)
      {
        const char *classes[] = { "numeric", row == 0 ? "dim-label" : row == 1 ? "heading" : NULL, NULL };

        self->cells[row][column] = g_object_new (GTK_TYPE_LABEL, "xalign", column > 0 ? 1.0 : 0.0, "hexpand",
                                                 column == 0, "width-chars", 10, "css-classes", classes, NULL);
        gtk_grid_attach (grid, GTK_WIDGET (self->cells[row][column]), column, row, 1, 1);
      }
  for (guint side = BALLAST_QUANTITY_INCLUSIVE; side <= BALLAST_QUANTITY_EXCLUSIVE; side++)
    gtk_label_set_text (self->cells[0][1 + side], ballast_quantity_get_title (side));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (grid));
}
