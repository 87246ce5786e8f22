import type {
  ExtensionMethods,
  ExtensionNotifications,
  HostMethods,
  HostNotifications,
} from "../protocol.gen";

export interface HostSide {
  methods: HostMethods;
  notifications: HostNotifications;
}

export interface ExtensionSide {
  methods: ExtensionMethods;
  notifications: ExtensionNotifications;
}
