#pragma once

#include "app/ballast-comparison-loader.h"
#include "app/ballast-derived-metrics.h"
#include "app/ballast-tab.h"
#include "app/ballast-watch.h"
#include "app/ballast-worker.h"
#include "app/ballast-workspace.h"

G_BEGIN_DECLS

struct _BallastTab
{
  AdwBin parent_instance;

  GtkWidget *news_bar;
  GtkLabel *news_text;
  GtkWidget *problem_bar;
  GtkLabel *problem_text;
  GtkStack *stack;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;
  GtkWidget *open_buttons;
  GtkWidget *compare_button;

  char *path;
  char *key;
  char *title;
  /* Only a comparison has one. */
  char *short_title;
  char *location;
  GCancellable *cancellable;
  BallastProgress *progress;
  guint progress_timer;
  BallastWorkspace *workspace;
  BallastTrial *trial;

  /* Of one profile: its files as they were read, and the run that they replaced. */
  BallastStamp *stamp;
  BallastWatch *watch;
  BallastTrial *previous;
  gboolean is_reading;
  gboolean has_new_run;
  gboolean wants_comparison;

  /* The request that is still to be met. */
  BallastRequest *request;
  BallastWorker *searcher;

  /* A comparison's trials in the order in which they were given, and which of them is, or is to be, the baseline. */
  BallastComparisonLoader *loader;
  BallastComparison *as_given;
  guint baseline;
  guint next_baseline;
};

void ballast_tab_show_trial (BallastTab *self, BallastTrial *trial, BallastWorkspace *workspace);

/* In place of a profile that did not open; and in a bar above one that did, which %NULL hides. */
void ballast_tab_show_failure (BallastTab *self, const GError *error);
void ballast_tab_show_problem (BallastTab *self, const char *text);

void ballast_tab_start_reading (BallastTab *self);

/* Both do nothing without a request. */
void ballast_tab_resume_request (BallastTab *self);
void ballast_tab_refuse_request (BallastTab *self, const char *message);

G_END_DECLS
