import { useEffect } from 'preact/hooks';
import { useAddress } from '../../state/address.ts';
import { useObservable } from '../../state/observable.ts';
import { resumeTasks } from '../../state/resumed-tasks.ts';
import { dismissTask, type Task, tasks } from '../../state/tasks.ts';
import { attended } from '../../state/use-task.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { CallProgress } from '../../ui/progress.tsx';

/** On every page: the uploads, imports and reports that the user has walked away from. */
export function RunningTasks() {
  useEffect(resumeTasks, []);
  const shownElsewhere = useObservable(attended);
  const unattended = useObservable(tasks).filter((task) => !shownElsewhere.includes(task));
  if (unattended.length === 0) return null;
  return (
    <div class="tasks stack tight">
      {unattended.map((task) => (
        <TaskNotice key={task.id} task={task} />
      ))}
    </div>
  );
}

function TaskNotice({ task }: { task: Task }) {
  const { progress, cancelled, ending } = useObservable(task.state);
  const { path } = useAddress();

  if (!ending) {
    return (
      <div class="card task spread" role="status">
        <div class="grows">
          <strong>{task.label}</strong>
          <CallProgress
            progress={progress}
            working={cancelled ? 'It was too late to stop this. It goes on…' : 'Working…'}
          />
        </div>
        {progress.stage === 'sending' && <Button onClick={task.cancel}>Stop</Button>}
      </div>
    );
  }

  return (
    <Notice tone={ending.tone}>
      <div class="spread wraps">
        <span>{ending.message}</span>
        <div class="actions">
          {task.link !== `#${path}` && <LinkButton href={task.link}>Show</LinkButton>}
          <Button kind="quiet" icon="close" label={`Dismiss: ${task.label}`} onClick={() => dismissTask(task)} />
        </div>
      </div>
    </Notice>
  );
}
