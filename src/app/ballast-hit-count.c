#include "app/ballast-hit-count.h"

#include <glib/gi18n.h>

#include "app/ballast-worker.h"

struct _BallastHitCount
{
  AdwBin parent_instance;

  GtkLabel *label;
  BallastWorker *worker;
};

G_DEFINE_FINAL_TYPE (BallastHitCount, ballast_hit_count, ADW_TYPE_BIN)

typedef struct
{
  BallastFilter *filter;
  BallastTrial *trial;
  guint n_hits;
} Counting;

static void
run_counting (gpointer data)
{
  Counting *job = data;

  job->n_hits = ballast_filter_count_scopes (job->filter, job->trial);
}

static void
finish_counting (gpointer owner, gpointer data)
{
  BallastHitCount *self = owner;
  guint n_hits = ((Counting *) data)->n_hits;
  g_autofree char *text = g_strdup_printf (ngettext ("%'u scope", "%'u scopes", n_hits), n_hits);

  gtk_label_set_text (self->label, n_hits > 0 ? text : _ ("No match"));
  gtk_widget_set_css_classes (GTK_WIDGET (self->label),
                              (const char *[]){ "numeric", n_hits > 0 ? NULL : "warning", NULL });
}

static void
counting_free (gpointer data)
{
  Counting *job = data;

  g_object_unref (job->filter);
  g_object_unref (job->trial);
  g_free (job);
}

void
ballast_hit_count_start (BallastHitCount *self, BallastFilter *filter, BallastTrial *trial)
{
  if (ballast_filter_get_n_rules (filter) == 0)
    {
      ballast_worker_submit (self->worker, NULL);
      gtk_label_set_text (self->label, "");
      return;
    }

  Counting job = { g_object_ref (filter), g_object_ref (trial) };

  ballast_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
}

static void
ballast_hit_count_dispose (GObject *object)
{
  g_clear_pointer (&BALLAST_HIT_COUNT (object)->worker, ballast_worker_free);

  G_OBJECT_CLASS (ballast_hit_count_parent_class)->dispose (object);
}

static void
ballast_hit_count_class_init (BallastHitCountClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ballast_hit_count_dispose;
}

static void
ballast_hit_count_init (BallastHitCount *self)
{
  static const BallastJobKind counting = { run_counting, finish_counting, counting_free };

  self->worker = ballast_worker_new (&counting, self);
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 13, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
}
