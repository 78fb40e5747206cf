/** Runs counted by whether they had a fault, such as a missing action, and by how they ended. */
export interface Counts {
  readonly failedWith: number;
  readonly succeededWith: number;
  readonly failedWithout: number;
  readonly succeededWithout: number;
}

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push(logFactorials[next - 1]! + Math.log(next));
  return logFactorials[n]!;
}

const logChoose = (n: number, k: number): number => logFactorial(n) - logFactorial(k) - logFactorial(n - k);

/** How much more often runs with the fault fail, from -1 to 1. */
export function excessFailure({ failedWith, succeededWith, failedWithout, succeededWithout }: Counts): number {
  return failedWith / (failedWith + succeededWith) - failedWithout / (failedWithout + succeededWithout);
}

/** The logarithm of the chance of so many failures with the fault if it were harmless: Fisher's exact test, one-sided. */
export function logChance({ failedWith, succeededWith, failedWithout, succeededWithout }: Counts): number {
  const [failed, succeeded] = [failedWith + failedWithout, succeededWith + succeededWithout];
  const first =
    logChoose(failed, failedWith) +
    logChoose(succeeded, succeededWith) -
    logChoose(failed + succeeded, failedWith + succeededWith);
  let [sum, term] = [1, 1];
  for (let more = 0; term > sum * 1e-9; more++) {
    term *=
      ((failedWithout - more) * (succeededWith - more)) / ((failedWith + more + 1) * (succeededWithout + more + 1));
    sum += term;
  }
  return first + Math.log(sum);
}
