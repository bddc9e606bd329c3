<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS's usual two transports, for our nodes on a robot. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>impatient_shared_memory</transport_id>
      <type>SHM</type>
      <segment_size>4194304</segment_size>
      <!-- For this long a killed node blocks the command gate; the default is 1000. -->
      <healthy_check_timeout_ms>100</healthy_check_timeout_ms>
    </transport_descriptor>
    <transport_descriptor>
      <transport_id>network</transport_id>
      <type>UDPv4</type>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="robot" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports>
        <transport_id>impatient_shared_memory</transport_id>
        <transport_id>network</transport_id>
      </userTransports>
    </rtps>
  </participant>
</profiles>
