/** Shows the reminders that the host fires, and keeps a host there to fire them. */

import type { Todo } from "../protocol.gen";
import { dueText } from "../shared/due";
import { messageOf } from "../shared/rpc";
import { connect, reachHost } from "./connection";
import { host } from "./host";
import { showNotification } from "./notification";
import { playChime } from "./offscreen-document";
import { showPanelTab } from "./panel";

const prefix = "task:";
const alarmName = "reminders";

export function serveReminders(): void {
  host.handle("reminders.show", async ({ tasks, sound }) => {
    await reachHost(); // after an upgrade the extension reloads, which would take its notifications away
    // Not every system gives a notification a sound, so it gets the system's only if it cannot have ours.
    const silent = !sound || (await playChime().catch(() => false));
    await Promise.all(tasks.map((task) => show(task, silent)));
    return {};
  });
  host.on("reminder.withdraw", ({ id }) => void chrome.notifications.clear(prefix + id));

  chrome.notifications.onButtonClicked.addListener((name, index) => {
    if (name.startsWith(prefix)) void answer(name, index === 0);
  });
  chrome.notifications.onClicked.addListener((name) => {
    if (!name.startsWith(prefix)) return;
    void chrome.notifications.clear(name);
    void showPanelTab("tasks");
  });

  // The link to the host keeps this worker running. If the browser ends it all the same, the host
  // ends too, and with no other event only an alarm would bring either back.
  chrome.alarms.onAlarm.addListener(connect);
  void chrome.alarms.create(alarmName, { periodInMinutes: 0.5 });
}

async function show(task: Todo, silent: boolean): Promise<void> {
  await chrome.notifications.clear(prefix + task.id); // or a second one would replace it unseen
  await showNotification(prefix + task.id, {
    title: task.title,
    message: [task.due ? `Due ${dueText(task.due)}` : "", task.description.slice(0, 200)].join("\n").trim(),
    buttons: [{ title: "Done" }, { title: "Snooze 10 minutes" }],
    requireInteraction: true,
    silent,
  });
}

async function answer(name: string, done: boolean): Promise<void> {
  const id = name.slice(prefix.length);
  await chrome.notifications.clear(name);
  try {
    await reachHost();
    await (done ? host.call("tasks.save", { id, completed: true }) : host.call("tasks.snooze", { id }));
  } catch (error) {
    await showNotification(name, {
      title: done ? "The task was not completed" : "The reminder was not snoozed",
      message: messageOf(error),
    });
  }
}
