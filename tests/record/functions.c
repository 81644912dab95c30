/* Hosts that know nothing of the recorder, and are built with -finstrument-functions. The argument names one. */

#include "hosts.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define APART __attribute__ ((noinline))

static volatile int sink;
static volatile sig_atomic_t n_signals;
static sigjmp_buf landing;

static void
inlined (void)
{
  sink++;
}

APART static void
leaf (void)
{
  inlined ();
}

APART static void
descend (int depth, int jumps) /* NOLINT(misc-no-recursion) */
{
  if (depth > 1)
    descend (depth - 1, jumps);
  else if (jumps)
    siglongjmp (landing, 1);
  sink++;
}

APART static void
nested (void)
{
  for (int i = 0; i < 3; i++)
    leaf ();
  descend (2, 0);
}

APART static void
deep (void)
{
  descend (5000, 0);
  leaf ();
}

APART static void
catch_jump (int depth)
{
  if (sigsetjmp (landing, 0) == 0)
    descend (depth, 1);
}

APART static void
jumps (void)
{
  for (volatile int i = 0; i < 10; i++)
    if (sigsetjmp (landing, 0) == 0)
      descend (2, 1);
}

APART static void
deep_jumps (void)
{
  catch_jump (1000);
  leaf ();
}

static void
on_tick (int number)
{
  n_signals++;
}

static void
on_tick_jump (int number)
{
  n_signals++;
  siglongjmp (landing, 1);
}

static void
on_tick_exit (int number)
{
  exit (0); /* NOLINT(bugprone-signal-handler) */
}

__attribute__ ((no_instrument_function)) static void
tick (void (*handler) (int), long microseconds, long again)
{
  sigaction (SIGALRM, &(struct sigaction){ .sa_handler = handler }, NULL);
  setitimer (ITIMER_REAL, &(struct itimerval){ { 0, again }, { 0, microseconds } }, NULL);
}

APART static void
signals (void)
{
  tick (on_tick, 200, 200);
  for (int i = 0; i < 200000; i++)
    leaf ();
  tick (SIG_IGN, 0, 0);
}

APART static void
jump_from_handlers (void)
{
  sigsetjmp (landing, 1);
  if (n_signals < 100)
    for (tick (on_tick_jump, 200, 0);;)
      leaf ();
}

APART static void
handlers_jump (void)
{
  jump_from_handlers ();
  nested ();
}

APART static void
handler_exits (void)
{
  leaf ();
  for (tick (on_tick_exit, 3000, 0);;)
    leaf ();
}

APART static void
raise_signal (void)
{
  raise (SIGUSR1);
  leaf ();
}

/* The handler's stack lies above the frame that it interrupts. */
APART static void
signal_stack (void)
{
  char stack[1 << 17];

  sigaltstack (&(stack_t){ .ss_sp = stack, .ss_size = sizeof stack }, NULL);
  sigaction (SIGUSR1, &(struct sigaction){ .sa_handler = on_tick, .sa_flags = SA_ONSTACK }, NULL);
  raise_signal ();
  sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
}

APART static void
forks (void)
{
  if (fork () == 0)
    leaf ();
  else
    wait (NULL);
}

int
main (int argc, char **argv)
{
  static const Host hosts[] = {
    HOST (nested),        HOST (deep),          HOST (jumps),        HOST (deep_jumps), HOST (signals),
    HOST (handlers_jump), HOST (handler_exits), HOST (signal_stack), HOST (forks),
  };

  return run_named_host (hosts, sizeof hosts / sizeof *hosts, argc, argv);
}
