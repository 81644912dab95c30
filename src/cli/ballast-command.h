#pragma once

#include "ballast.h"
#include "cli/ballast-options.h"
#include "cli/ballast-records.h"
#include "views/ballast-csv-private.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_EXIT_DONE = 0,
  BALLAST_EXIT_FAILED = 1,
  BALLAST_EXIT_WRONG_CALL = 2,
  BALLAST_EXIT_GATE = 3,
} BallastExit;

/* How many PROFILEs a command takes. */
typedef enum
{
  BALLAST_OPERANDS_ONE,
  BALLAST_OPERANDS_ONE_OR_TWO,
  BALLAST_OPERANDS_ONE_OR_MORE,
  BALLAST_OPERANDS_PAIR,
  BALLAST_OPERANDS_SEVERAL,
  BALLAST_OPERANDS_OWN, /* any words, which the command checks itself */
} BallastOperands;

/* One call of a command. A command returns FALSE with an error; one of G_OPTION_ERROR is a wrong call. */
typedef struct
{
  const char *name;
  const char *summary;
  GStrv arguments;
  GArray *shared_entries; /* GOptionEntry, zero-terminated: options that several commands have */
  BallastOperands operands;
  const char *usage;      /* nullable: the operands, for --help */
  gboolean has_no_format; /* it writes a file, and no result */
  gboolean has_html;      /* --format also takes html and gcc */

  BallastOutputFormat format;
  char **profiles;
  const char *profile; /* the first, or the one that is being opened */
  gboolean needs_time; /* a folder then stands for its trace or snapshots, if its profile has only totals */
  double tolerance;    /* 0 unless --tolerance is given */
  BallastTrial *trial;
  gboolean tripped_a_gate;
} BallastCommand;

gboolean ballast_run_info (BallastCommand *command, GError **error);
gboolean ballast_run_report (BallastCommand *command, GError **error);
gboolean ballast_run_findings (BallastCommand *command, GError **error);
gboolean ballast_run_threads (BallastCommand *command, GError **error);
gboolean ballast_run_groups (BallastCommand *command, GError **error);
gboolean ballast_run_messages (BallastCommand *command, GError **error);
gboolean ballast_run_events (BallastCommand *command, GError **error);
gboolean ballast_run_compare (BallastCommand *command, GError **error);
gboolean ballast_run_scaling (BallastCommand *command, GError **error);
gboolean ballast_run_pack (BallastCommand *command, GError **error);
gboolean ballast_run_merge (BallastCommand *command, GError **error);
gboolean ballast_run_export (BallastCommand *command, GError **error);
gboolean ballast_run_library (BallastCommand *command, GError **error);
gboolean ballast_run_signatures (BallastCommand *command, GError **error);
gboolean ballast_run_chart (BallastCommand *command, GError **error);

/*
 * Reads --format, @entries and the PROFILEs. Options that take text use G_OPTION_ARG_FILENAME, so that a UTF-8 name
 * arrives unchanged in any locale.
 */
gboolean ballast_command_parse (BallastCommand *self, const GOptionEntry *entries, GError **error);

/* Opens the profile, with progress on a terminal, and prints its notices. */
gboolean ballast_command_open (BallastCommand *self, GError **error);

/* Says which profile it is about, if there are several. */
void ballast_command_print_notice (BallastCommand *self, const char *text);

/* Parses and opens, for a command whose one option is --thread. @help is that option's, untranslated. */
gboolean ballast_command_open_for_thread (BallastCommand *self, const char *help, guint *thread, GError **error);

/* Prints what a .ppk lacks of the open trial, and writes one unless @output is NULL. @metrics are NULL or empty for
 * all. */
gboolean ballast_command_pack (BallastCommand *self, const char *output, const GArray *metrics, BallastPackFlags flags,
                               GError **error);

/* Without a @text, the default metric. */
gboolean ballast_command_find_metric (BallastCommand *self, const char *text, guint *metric, GError **error);

/* The open trial's costliest procedures on each thread, with waits told by those rules. */
BallastThreadMatrix *ballast_command_make_matrix (BallastCommand *self, guint metric, char **rule_paths,
                                                  guint max_procedures, GError **error);

/* Fails if the trial does not name the hosts that @fold needs. */
gboolean ballast_command_check_fold (BallastCommand *self, BallastFold fold, GError **error);

/* Passes BALLAST_NONE, which stands for all threads. */
gboolean ballast_command_check_thread (BallastCommand *self, guint thread, GError **error);

G_END_DECLS
