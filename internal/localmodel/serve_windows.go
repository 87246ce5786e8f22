package localmodel

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// runWhileWeLive starts `program serve` in a job that ends when its handle
// closes, as it does with this process. The caller must call wait, and may end it sooner with stop.
func runWhileWeLive(program string, env []string, log *os.File) (wait, stop func() error, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	cmd := exec.Command(program, "serve")
	cmd.Env, cmd.Stdout, cmd.Stderr = env, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, windows.CloseHandle(job))
	}
	wait = func() error { return errors.Join(cmd.Wait(), windows.CloseHandle(job)) }
	if err := confine(cmd.Process, job); err != nil {
		return nil, nil, errors.Join(err, cmd.Process.Kill(), wait())
	}
	return wait, cmd.Process.Kill, nil
}

func confine(process *os.Process, job windows.Handle) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	gone := process.WithHandle(func(handle uintptr) { err = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return errors.Join(gone, err)
}
